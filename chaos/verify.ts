import { groupBy } from "@hookwell/core";
import type { Sql } from "postgres";
import { until } from "../tests/harness/rig/index.ts";
import type { Cluster } from "./cluster.ts";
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

interface Effect {
  handler: string;
  run: string;
  key: string;
  entity: string;
  status: string;
  conflict: boolean;
  previous_status: string | null;
}

/** The effects in one database, in the order in which they were written. */
interface Ledger {
  /** It begins the names of the handlers that write there. */
  prefix: string;
  byHandler: Map<string, Effect[]>;
  /** Whether it has effects that Hookwell's database has forgotten. `onLatest` may then repeat a state. */
  outlivedRestore: boolean;
}

const countBy = (effects: readonly Effect[], field: "run" | "key") =>
  new Map([...groupBy(effects, (effect) => effect[field])].map(([name, alike]) => [name, alike.length]));

/** By Hookwell's own record of its runs. */
async function verifyRuns(sql: Sql, ledgers: readonly Ledger[], report: Report): Promise<void> {
  const handlers = await sql<{ handler: string }[]>`select distinct handler from hookwell_private.runs`;
  for (const { handler } of handlers) {
    const { byHandler, outlivedRestore } = ledgers.findLast(({ prefix }) => handler.startsWith(prefix)) as Ledger;
    const mayBeForgotten = outlivedRestore && handler.includes("latest");
    const counts = countBy(byHandler.get(handler) ?? [], "run");
    const runs =
      await sql`select id, state, idempotency_key as run from hookwell_private.runs where handler = ${handler}`;
    for (const { id, state, run } of runs) {
      const effects = counts.get(run) ?? 0;
      counts.delete(run);
      if (effects === Number(state === "done") || (mayBeForgotten && state === "superseded" && effects === 1)) continue;
      report(
        effects === 0 ? "lost" : effects > 1 ? "doubled" : "wrong",
        `run ${id} of ${handler} is ${state} with ${effects} effects`,
      );
    }
    if (counts.size > 0 && !mayBeForgotten) report("wrong", `${handler} has ${counts.size} effects of no run`);
  }
}

/** By the vendor's record, which would show a run that was never made or was made twice. */
function verifyEvery({ prefix, byHandler }: Ledger, acknowledged: Acknowledged, report: Report): void {
  for (const [kind, isDue] of Object.entries(EVERY_HANDLERS)) {
    if (prefix && kind === "own-client") continue;
    const handler = prefix + kind;
    const counts = countBy(byHandler.get(handler) ?? [], "key");
    for (const event of acknowledged.values()) {
      const due = isDue(event) ? 1 : 0;
      const effects = counts.get(event.key) ?? 0;
      if (effects === due) continue;
      report(
        effects < due ? "lost" : due ? "doubled" : "wrong",
        `${handler} took effect ${effects} times for ${event.key}`,
      );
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
function verifyLatest(
  { byHandler, outlivedRestore }: Ledger,
  handler: string,
  acknowledged: Acknowledged,
  report: Report,
) {
  const last = new Map<string, Shown & { at: number }>();
  for (const { entity, key, status, conflict, previous_status } of byHandler.get(handler) ?? []) {
    const state = { key, status, conflict, at: acknowledged.get(key)?.update?.at ?? Number.NaN };
    const before = last.get(entity);
    // A receipt knows only the time of a state, so after a restore a tie is decided again.
    const wentBack = before && (outlivedRestore ? state.at < before.at : isOlder(state, before));
    if (wentBack) report("wrong", `${handler} went back from ${before.key} to ${key}`);
    // Two runs that overlapped would both have been given the same previous status. A batch is given none.
    if (!handler.endsWith("-batch") && !outlivedRestore && previous_status !== (before?.status ?? null)) {
      report("wrong", `${handler} was told that ${entity} had been ${previous_status}, and it was ${before?.status}`);
    }
    last.set(entity, state);
  }
  return last;
}

/** Returns the number of effects in each database. */
export async function verify(cluster: Cluster, acknowledged: Acknowledged, keys?: KeyRotation) {
  const { database, apps, restores, report } = cluster;
  const { sql } = database;
  const ledgers: Ledger[] = [];
  const totals = new Map<string, number>();
  function addLedger(title: string, prefix: string, rows: readonly object[]): void {
    totals.set(title, rows.length);
    const byHandler = groupBy(rows as Effect[], (effect) => effect.handler);
    ledgers.push({ prefix, byHandler, outlivedRestore: prefix !== "" && restores.length > 0 });
  }
  addLedger("Hookwell's Postgres", "", await sql`select * from effects order by n`);
  for (const { title, name, query } of apps) {
    const rows = await until(() => query("select * from effects order by n").catch(() => undefined));
    addLedger(
      title,
      `${name}-`,
      (rows ?? []).map((row) => Object.assign(row, { key: row.event_key })),
    );
  }

  await verifyEvents(sql, acknowledged, report, keys);
  const pending = await sql`select source, key from hookwell.events where state = 'pending' and source <> 'kyc'`;
  for (const { source, key } of pending) report("stuck", `${key} of ${source} is still pending`);
  await verifyRuns(sql, ledgers, report);
  const winners = findWinners(acknowledged.values());
  const entities = await sql<(Shown & { id: string })[]>`
    select n.id, n.status, n.conflict, e.key from hookwell.entities n left join hookwell.events e on e.id = n.event_id
    where n.source = 'kyc'`;
  verifyWinners("hookwell.entities", winners, new Map(entities.map((row) => [row.id, row])), report);
  for (const ledger of ledgers) {
    verifyEvery(ledger, acknowledged, report);
    for (const handler of LATEST_HANDLERS.map((kind) => ledger.prefix + kind)) {
      verifyWinners(handler, winners, verifyLatest(ledger, handler, acknowledged, report), report);
    }
  }
  return totals;
}
