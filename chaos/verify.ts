import type { Sql } from "postgres";
import type { Report } from "./findings.ts";
import type { KeyRotation } from "./key-rotation.ts";
import { EVERY_HANDLERS, findWinners, isOlder, LATEST_HANDLERS, type VendorEvent, type Winner } from "./model.ts";

type Acknowledged = ReadonlyMap<string, VendorEvent>;

async function verifyEvents(sql: Sql, acknowledged: Acknowledged, report: Report, keys?: KeyRotation): Promise<void> {
  const stored = new Set<string>();
  const events = sql`
    select e.key, e.body, state from hookwell.events join hookwell_private.events e using (id) where e.source = 'kyc'`;
  for await (const rows of events.cursor(10_000)) {
    for (const { key, body: bytes, state } of rows) {
      const body = keys ? keys.decrypt(key, bytes) : bytes;
      const event = acknowledged.get(key);
      if (stored.has(key)) report("doubled", `${key} is stored twice`);
      stored.add(key);
      if (!event) report("wrong", `${key} is stored, and was never acknowledged under that key`);
      else if (!body) report("wrong", `${key} does not decrypt with the new key`);
      else if (!event.body.equals(body)) report("wrong", `${key} is stored with other bytes than were sent`);
      if (state === "pending") report("stuck", `${key} is still pending`);
    }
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
  for (const [handler, isDue] of Object.entries(EVERY_HANDLERS)) {
    const rows = await sql`
      select key, count(distinct run)::int as runs from effects where handler = ${handler} group by key`;
    const runsByKey = new Map<string, number>(rows.map(({ key, runs }) => [key, runs]));
    for (const event of acknowledged.values()) {
      const due = isDue(event) ? 1 : 0;
      const runs = runsByKey.get(event.key) ?? 0;
      if (runs === due) continue;
      report(runs < due ? "lost" : due ? "doubled" : "wrong", `${handler} took effect ${runs} times for ${event.key}`);
    }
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

/** Returns the last state that an `onLatest` handler committed for each entity. */
async function verifyLatest(sql: Sql, handler: string, acknowledged: Acknowledged, report: Report) {
  const last = new Map<string, Shown & { at: number }>();
  const effects = await sql`select * from effects where handler = ${handler} order by n`;
  for (const { entity, key, status, conflict, previous_status } of effects) {
    const state = { key, status, conflict, at: acknowledged.get(key)?.update?.at ?? Number.NaN };
    const before = last.get(entity);
    if (before && isOlder(state, before)) report("wrong", `${handler} went back from ${before.key} to ${key}`);
    // Two runs that overlapped would both have been given the same previous status. A batch is given none.
    if (!handler.endsWith("-batch") && previous_status !== (before?.status ?? null)) {
      report("wrong", `${handler} was told that ${entity} had been ${previous_status}, and it was ${before?.status}`);
    }
    last.set(entity, state);
  }
  return last;
}

export async function verify(sql: Sql, acknowledged: Acknowledged, report: Report, keys?: KeyRotation): Promise<void> {
  await verifyEvents(sql, acknowledged, report, keys);
  const pending = await sql`select source, key from hookwell.events where state = 'pending' and source <> 'kyc'`;
  for (const { source, key } of pending) report("stuck", `${key} of ${source} is still pending`);
  await verifyRuns(sql, report);
  await verifyEvery(sql, acknowledged, report);
  const winners = findWinners(acknowledged.values());
  const entities = await sql<(Shown & { id: string })[]>`
    select n.id, n.status, n.conflict, e.key from hookwell.entities n left join hookwell.events e on e.id = n.event_id
    where n.source = 'kyc'`;
  verifyWinners("hookwell.entities", winners, new Map(entities.map((row) => [row.id, row])), report);
  for (const handler of LATEST_HANDLERS) {
    verifyWinners(handler, winners, await verifyLatest(sql, handler, acknowledged, report), report);
  }
}
