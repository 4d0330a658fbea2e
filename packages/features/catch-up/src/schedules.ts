// The state of a source's catch-up schedule. A worker takes a turn, and every later write names its holder, so a worker
// that has lost its turn changes nothing. Times come from Postgres, so that workers' clocks need not agree.

import type { Queryable } from "@hookwell/db";
import type { CatchUpPeriod } from "./period.ts";

export interface CatchUpPass extends CatchUpPeriod {
  /** The options that its cursor depends on. */
  settings: string;
  cursor?: string;
  listed: number;
  recovered: number;
  unrecoverable: number;
}

export interface CatchUpTurn {
  source: string;
  holder: string;
  leaseMs: number;
}

export interface CatchUpState {
  nowMs: number;
  switchedOnMs: number;
  coveredUntilMs: number;
  pass: CatchUpPass | null;
  failures: number;
}

const fromNow = (sql: Queryable, ms: number) => sql`now() + ${ms}::float8 * interval '1 millisecond'`;
const timeAt = (sql: Queryable, ms: number) => sql`to_timestamp(${ms}::float8 / 1000)`;
const isHeld = (sql: Queryable, { source, holder }: CatchUpTurn) => sql`source = ${source} and holder = ${holder}`;

/**
 * Starts a schedule, or keeps the one that exists. Vendors give times in whole seconds, so it starts on one. A schedule
 * that was off for over a day starts afresh. A shorter break may be a rolling deploy, and must leave no gap.
 */
export async function switchCatchUpOn(sql: Queryable, source: string, everyMs: number): Promise<void> {
  await sql`
    delete from hookwell_private.catch_ups where source = ${source} and switched_off_at < now() - interval '1 day'`;
  await sql`
    insert into hookwell_private.catch_ups as c (source, every_ms, switched_on_at, covered_until, due_at)
    values (${source}, ${everyMs}, date_trunc('second', now()), date_trunc('second', now()), now())
    on conflict (source) do update set every_ms = excluded.every_ms, switched_off_at = null,
      due_at = case
        when c.holder is null and c.failures = 0 then least(c.due_at, ${fromNow(sql, everyMs)}) else c.due_at
      end`;
}

/** Marks the schedules that have left the config, so that their last state raises no alarm. */
export async function switchCatchUpsOff(sql: Queryable, sources: readonly string[]): Promise<void> {
  await sql`
    update hookwell_private.catch_ups set switched_off_at = now()
    where source = any (${sources}::text[]) and switched_off_at is null`;
}

/** Returns the state if a pass is due and no other worker holds the turn. */
export async function takeCatchUpTurn(sql: Queryable, turn: CatchUpTurn): Promise<CatchUpState | undefined> {
  const [state] = await sql<CatchUpState[]>`
    update hookwell_private.catch_ups
    set holder = ${turn.holder}, due_at = ${fromNow(sql, turn.leaseMs)}, switched_off_at = null
    where source = ${turn.source} and due_at <= now()
    returning pass, failures, floor(extract(epoch from now()) * 1000)::float8 as "nowMs",
      round(extract(epoch from switched_on_at) * 1000)::float8 as "switchedOnMs",
      round(extract(epoch from covered_until) * 1000)::float8 as "coveredUntilMs"`;
  return state;
}

/** Returns whether the turn is still held. */
export async function renewCatchUpTurn(sql: Queryable, turn: CatchUpTurn): Promise<boolean> {
  const { count } = await sql`
    update hookwell_private.catch_ups set due_at = ${fromNow(sql, turn.leaseMs)} where ${isHeld(sql, turn)}`;
  return count > 0;
}

/** Records the position of a pass, and returns whether the turn is still held. */
export async function saveCatchUpPass(sql: Queryable, turn: CatchUpTurn, pass: CatchUpPass): Promise<boolean> {
  const { count } = await sql`
    update hookwell_private.catch_ups set pass = ${JSON.stringify(pass)}::text::jsonb where ${isHeld(sql, turn)}`;
  return count > 0;
}

export async function recordCatchUpGap(sql: Queryable, turn: CatchUpTurn, gap: CatchUpPeriod): Promise<void> {
  await sql`
    update hookwell_private.catch_ups
    set gap_since = ${timeAt(sql, gap.sinceMs)}, gap_until = ${timeAt(sql, gap.untilMs)}, gap_found_at = now()
    where ${isHeld(sql, turn)}`;
}

/** Advances the cursor after the last page, and ends the turn. */
export async function completeCatchUpPass(sql: Queryable, turn: CatchUpTurn, pass: CatchUpPass, waitMs: number) {
  const { listed, recovered, unrecoverable } = pass;
  const recoveries = sql`
    recovered_at = now(),
    recovered = ${recovered}::int + case when recovered_at > now() - interval '1 day' then recovered else 0 end,`;
  await sql`
    update hookwell_private.catch_ups
    set ${recovered > 0 ? recoveries : sql``}
      ${unrecoverable > 0 ? sql`unrecoverable = ${unrecoverable}, unrecoverable_at = now(),` : sql``}
      covered_until = greatest(covered_until, ${timeAt(sql, pass.untilMs)}), pass = null, last_pass_at = now(),
      last_listed = ${listed}, last_recovered = ${recovered}, failures = 0, problem = null,
      holder = null, due_at = ${fromNow(sql, waitMs)}
    where ${isHeld(sql, turn)}`;
}

/** Ends a turn before its pass is complete. With a problem, it counts as a failure. */
export async function endCatchUpTurn(sql: Queryable, turn: CatchUpTurn, waitMs: number, problem?: string) {
  await sql`
    update hookwell_private.catch_ups
    set ${problem ? sql`failures = failures + 1, problem = ${problem},` : sql``}
      holder = null, due_at = ${fromNow(sql, waitMs)}
    where ${isHeld(sql, turn)}`;
}
