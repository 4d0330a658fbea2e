// The state of a source's catch-up schedule. Its turn says when the next pass is due, and who makes it. Every write of a
// pass checks that turn, so a worker that has lost it changes nothing.
import {
  allOf,
  type CatchUpPass,
  catchUps,
  endTurn,
  fragment,
  hasTurn,
  isAnyOf,
  NOW,
  pick,
  type Queryable,
  shortenRest,
  type Turn,
  takeTurn,
  turns,
} from "@hookwell/db";
import { eq, isNull, lt } from "drizzle-orm";
import type { CatchUpPeriod } from "./period.ts";
import { recentCount, TURN, YESTERDAY } from "./status.ts";

export type CatchUpTurn = Turn & { source: string };
export const turnNameOf = (source: string) => ({ name: TURN, source });

const isOf = (source: string) => eq(catchUps.source, source);
const isOwn = (turn: CatchUpTurn) => allOf(isOf(turn.source), hasTurn(turn));

/**
 * Starts a schedule, or keeps the one that exists. Vendors give times in whole seconds, so it starts on one. A schedule
 * that was off for over a day starts afresh. A shorter break may be a rolling deploy, and must leave no gap.
 */
export async function switchCatchUpOn(sql: Queryable, source: string, everyMs: number): Promise<void> {
  const forgotten = await sql
    .delete(catchUps)
    .where(allOf(isOf(source), lt(catchUps.switchedOffAt, YESTERDAY)))
    .returning(pick(catchUps, "source"));
  if (forgotten.length > 0) {
    await sql
      .update(turns)
      .set({ state: null })
      .where(allOf(eq(turns.name, TURN), eq(turns.source, source)));
  }
  const start = fragment`date_trunc('second', now())`;
  await sql
    .insert(catchUps)
    .values({ source, everyMs, switchedOnAt: start, coveredUntil: start })
    .onConflictDoUpdate({ target: catchUps.source, set: { everyMs, switchedOffAt: null } });
  // After a failure, the wait may be one that the vendor asked for.
  const isWell = fragment`exists (select from ${catchUps} where ${isOf(source)} and ${catchUps.failures} = 0)`;
  await shortenRest(sql, turnNameOf(source), forgotten.length > 0 ? 0 : everyMs, isWell);
}

/** Marks the schedules that have left the config, so that their last state raises no alarm. */
export async function switchCatchUpsOff(sql: Queryable, sources: readonly string[]): Promise<void> {
  await sql
    .update(catchUps)
    .set({ switchedOffAt: NOW })
    .where(allOf(isAnyOf(catchUps.source, sources), isNull(catchUps.switchedOffAt)));
}

export type CatchUpState = NonNullable<Awaited<ReturnType<typeof takeCatchUpTurn>>>;

/** Returns the state if a pass is due and no other worker holds the turn. */
export async function takeCatchUpTurn(sql: Queryable, turn: CatchUpTurn) {
  const [, [state]] = await sql.batch([
    takeTurn(sql, turn, fragment`exists (select from ${catchUps} where ${isOf(turn.source)})`),
    sql
      .update(catchUps)
      .set({ switchedOffAt: null })
      .where(isOwn(turn))
      .returning({ ...pick(catchUps, "pass", "failures", "switchedOnAt", "coveredUntil"), now: NOW }),
  ]);
  return state;
}

/** Records the position of a pass, and returns whether the turn is still held. */
export async function saveCatchUpPass(sql: Queryable, turn: CatchUpTurn, pass: CatchUpPass): Promise<boolean> {
  return (await sql.update(catchUps).set({ pass }).where(isOwn(turn))).count > 0;
}

export async function recordCatchUpGap(sql: Queryable, turn: CatchUpTurn, gap: CatchUpPeriod): Promise<void> {
  await sql
    .update(catchUps)
    .set({ gapSince: new Date(gap.sinceMs), gapUntil: new Date(gap.untilMs), gapFoundAt: NOW })
    .where(isOwn(turn));
}

/** Advances the cursor after the last page, and ends the turn. */
export async function completeCatchUpPass(sql: Queryable, turn: CatchUpTurn, pass: CatchUpPass, waitMs: number) {
  const { listed, recovered, unrecoverable } = pass;
  const recoveredLately = fragment`${recovered}::int + ${recentCount(catchUps.recovered, catchUps.recoveredAt)}`;
  const changes = {
    ...(recovered > 0 && { recovered: recoveredLately, recoveredAt: NOW }),
    ...(unrecoverable > 0 && { unrecoverable, unrecoverableAt: NOW }),
    coveredUntil: fragment`greatest(${catchUps.coveredUntil}, ${new Date(pass.untilMs)})`,
    pass: null,
    lastPassAt: NOW,
    lastListed: listed,
    lastRecovered: recovered,
    failures: 0,
    problem: null,
  };
  await sql.batch([sql.update(catchUps).set(changes).where(isOwn(turn)), endTurn(sql, turn, waitMs)]);
}

/** Counts a failure, keeps the pass for a later turn, and ends this one. */
export async function failCatchUpPass(
  sql: Queryable,
  turn: CatchUpTurn,
  pass: CatchUpPass,
  waitMs: number,
  problem: string,
) {
  const changes = { pass, failures: fragment`${catchUps.failures} + 1`, problem };
  await sql.batch([sql.update(catchUps).set(changes).where(isOwn(turn)), endTurn(sql, turn, waitMs)]);
}
