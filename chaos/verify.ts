import type { Sql } from "postgres";
import type { Report } from "./findings.ts";
import { findWinners, isHandled, isOlder, type VendorEvent, type Winner } from "./model.ts";

type Acknowledged = ReadonlyMap<string, VendorEvent>;

async function verifyEvents(sql: Sql, acknowledged: Acknowledged, report: Report): Promise<void> {
  const stored = new Set<string>();
  for (const { key, body, state } of await sql`select key, body, state from hookwell.events`) {
    const event = acknowledged.get(key);
    if (stored.has(key)) report("doubled", `${key} is stored twice`);
    stored.add(key);
    if (!event) report("wrong", `${key} is stored, and was never acknowledged under that key`);
    else if (!event.body.equals(body)) report("wrong", `${key} is stored with other bytes than were sent`);
    if (state === "pending") report("stuck", `${key} is still pending`);
  }
  for (const key of acknowledged.keys()) {
    if (!stored.has(key)) report("lost", `${key} was acknowledged and is not stored`);
  }
}

/** By Hookwell's own record of its runs. */
async function verifyRuns(sql: Sql, report: Report): Promise<void> {
  const mismatches = await sql`
    select r.id, r.state, coalesce(f.effects, 0) as effects
    from hookwell_private.runs r
    full join (select run, count(*)::int as effects from effects group by run) f on f.run = r.idempotency_key::text
    where coalesce(f.effects, 0) <> case when r.state = 'done' then 1 else 0 end`;
  for (const { id, state, effects } of mismatches) {
    report(effects === 0 ? "lost" : effects > 1 ? "doubled" : "wrong", `run ${id} is ${state} with ${effects} effects`);
  }
}

/** By the vendor's record, which would show a run that was never made or was made twice. */
async function verifyEvery(sql: Sql, acknowledged: Acknowledged, report: Report): Promise<void> {
  const rows =
    await sql`select key, count(distinct run)::int as runs from effects where handler = 'every' group by key`;
  const runsByKey = new Map<string, number>(rows.map(({ key, runs }) => [key, runs]));
  for (const event of acknowledged.values()) {
    const due = isHandled(event) && event.trouble !== "fails-for-good" ? 1 : 0;
    const runs = runsByKey.get(event.key) ?? 0;
    if (runs === due) continue;
    report(runs < due ? "lost" : due ? "doubled" : "wrong", `onEvery took effect ${runs} times for ${event.key}`);
  }
}

type Shown = Pick<Winner, "key" | "status" | "conflict">;

function verifyWinners(what: string, winners: Map<string, Winner>, shown: Map<string, Shown>, report: Report): void {
  const describe = (state?: Shown) =>
    state ? `${state.status} by ${state.key}${state.conflict ? " in conflict" : ""}` : "nothing";
  for (const entity of new Set([...winners.keys(), ...shown.keys()])) {
    const [expected, found] = [describe(winners.get(entity)), describe(shown.get(entity))];
    if (expected !== found) report("wrong", `${what} has ${found} for ${entity}, and should have ${expected}`);
  }
}

/** Gives the last state that `onLatest` committed for each entity. */
async function verifyLatest(sql: Sql, acknowledged: Acknowledged, report: Report): Promise<Map<string, Shown>> {
  const last = new Map<string, Shown & { at: number }>();
  const effects = await sql`select * from effects where handler = 'latest' order by n`;
  for (const { entity, key, status, conflict, previous_status } of effects) {
    const state = { key, status, conflict, at: acknowledged.get(key)?.update?.at ?? Number.NaN };
    const before = last.get(entity);
    if (before && isOlder(state, before)) report("wrong", `onLatest went back from ${before.key} to ${key}`);
    // Two runs that overlapped would both have been given the same previous status.
    if (previous_status !== (before?.status ?? null)) {
      report("wrong", `onLatest was told that ${entity} had been ${previous_status}, and it was ${before?.status}`);
    }
    last.set(entity, state);
  }
  return last;
}

export async function verify(sql: Sql, acknowledged: Acknowledged, report: Report): Promise<void> {
  await verifyEvents(sql, acknowledged, report);
  await verifyRuns(sql, report);
  await verifyEvery(sql, acknowledged, report);
  const winners = findWinners(acknowledged.values());
  const entities = await sql<(Shown & { id: string })[]>`
    select n.id, n.status, n.conflict, e.key from hookwell.entities n left join hookwell.events e on e.id = n.event_id`;
  verifyWinners("hookwell.entities", winners, new Map(entities.map((row) => [row.id, row])), report);
  verifyWinners("onLatest", winners, await verifyLatest(sql, acknowledged, report), report);
}
