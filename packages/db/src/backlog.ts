import { drainGapMs, type EventId, type RunId, type RunState } from "@hookwell/core";
import type { Column } from "drizzle-orm";
import type { Database } from "./connect.ts";
import { isWorking } from "./processes/drains.ts";
import { subscriptionsIn } from "./processes/leases.ts";
import { isLiveWorker } from "./processes/presence.ts";
import { notices } from "./schema/refresh.ts";
import { h, i, p, r } from "./sql/aliases.ts";
import { allOf, COUNT, type Condition, countWhere, isAnyOf, isIn, secondsSince } from "./sql/conditions.ts";
import { fragment } from "./sql/fragment.ts";
import { columnsOf, fields, listOf, pick, type RowOf } from "./sql/lists.ts";
import { onlyRow } from "./sql/queryable.ts";
import { IS_ASIDE } from "./store/events/inbox.ts";
import { AWAITS_RETRY, IS_DEFERRED } from "./store/runs/run-conditions.ts";
import { HAS_DUE_SCHEDULED_RUNS } from "./store/runs/scheduled-runs.ts";

/** What follows FROM for the runs of the handler `h` that are in a state. The conditions are on `r`. */
export const runsOfHandler = (state: RunState, ...conditions: Condition[]) =>
  fragment`${r} where ${isIn(r.state, state)} and ${r.handler} = ${h.name} and ${allOf(...conditions)}`;

export const countRuns = (state: RunState, ...conditions: Condition[]) =>
  fragment<number>`(select ${COUNT} from ${runsOfHandler(state, ...conditions)})`;

const subscribed = subscriptionsIn(p.subscriptions);

/** Joins `h` with the subscriptions that it or a live worker has, for the two conditions on `r` below. */
export const LIVE_SUBSCRIPTIONS = fragment`lateral (
  select ${h.subscription} || array(
    select ${subscribed.key} from ${p}, ${subscribed} where ${isLiveWorker} and ${subscribed.handler} = ${h.name}
  ) as keys offset 0
) live`;
export const IS_SUBSCRIBED = fragment`${r.subscription} = any (live.keys)`;
export const IS_STRANDED = fragment`${r.subscription} <> all (live.keys)`;

/** Only the latest counts, because a process that found a problem may never be called again. */
const lastDrainOf = (handler: Column, gapMs: number) => fragment`
  select ${p.id} from ${p} where ${p.onDemand} and ${isWorking(gapMs)} and ${handler} = any (${p.serves})
  order by ${p.seenAt} desc limit 1`;

const DUE = {
  /** Pending runs that are due. */
  backlog: COUNT,
  /** How long the oldest of those has been due. */
  oldestSeconds: fragment<number>`coalesce(${secondsSince(fragment`min(${r.dueAt})`)}, 0)`,
};

const handlerBacklog = (gapMs: number) => ({
  handler: h.name,
  ...pick(h, "source", "paused"),
  ...columnsOf("due", DUE),
  /** The workers that serve it, and are live or have drained lately. */
  workers: fragment<number>`(select ${COUNT} from ${p} where ${isWorking(gapMs)} and ${h.name} = any (${p.serves}))`,
  /** Why one of those cannot use the handler's own database client. */
  databaseProblem: fragment<string | null>`(
    select min(${p.databaseProblems} ->> ${h.name}) from ${p}
    where ${isLiveWorker} and not ${p.onDemand} or ${p.id} = (${lastDrainOf(h.name, gapMs)})
  )`,
  /** Pending runs that wait for a retry. */
  delayed: countRuns("pending", IS_SUBSCRIBED, AWAITS_RETRY),
  /** Pending runs that were made for a subscription that the handler no longer has. */
  stranded: countRuns("pending", IS_STRANDED),
  running: countRuns("running"),
  dead: countRuns("dead"),
});

export type HandlerBacklog = RowOf<ReturnType<typeof handlerBacklog>>;

export async function readHandlerBacklogs(sql: Database, gapMs = drainGapMs()): Promise<HandlerBacklog[]> {
  return sql`
    select ${fields(handlerBacklog(gapMs))} from ${h} cross join ${LIVE_SUBSCRIPTIONS}
    cross join lateral (
      select ${listOf(DUE)} from ${runsOfHandler("pending", IS_SUBSCRIBED, fragment`${r.dueAt} <= now()`)}
    ) due
    order by ${h.name}`;
}

/** The runs of the handler `h` that wait on purpose. There may be millions, so the checks do without this count. */
export const countScheduledRuns = (condition?: Condition) =>
  fragment<number>`${countRuns("scheduled", condition)} + ${countRuns("pending", IS_DEFERRED, condition)}`;

export async function readScheduledCounts(sql: Database) {
  return sql`select ${fields({ handler: h.name, scheduled: countScheduledRuns() })} from ${h}`;
}

const SOURCE_BACKLOG = {
  source: i.source,
  /** Events that are stored and not yet dispatched. */
  backlog: COUNT,
  /** How long the oldest has waited, among those that are not set aside. */
  oldestSeconds: fragment<number>`coalesce(${secondsSince(fragment`min(${i.storedAt}) filter (where not ${IS_ASIDE})`)}, 0)`,
  /** The events on which dispatch keeps failing, and the first of them. */
  setAside: countWhere(IS_ASIDE),
  setAsideId: fragment<EventId | null>`min(${i.eventId}) filter (where ${IS_ASIDE})`,
};

export type SourceBacklog = RowOf<typeof SOURCE_BACKLOG>;

/** Sources with nothing waiting are left out. */
export async function readSourceBacklogs(sql: Database): Promise<SourceBacklog[]> {
  return sql.select(SOURCE_BACKLOG).from(i).groupBy(i.source).orderBy(i.source);
}

/** Whether any event awaits dispatch, or any run of a handler that is not paused is due, pending or running. */
export async function hasOpenWork(sql: Database, exceptRunIds: readonly RunId[] = []): Promise<boolean> {
  const counts = fragment`not ${isAnyOf(r.id, exceptRunIds)}`;
  const open = fragment<boolean>`
    exists (select from ${i}) or exists (select from ${notices} where not ${notices.isRead})
    or exists (select from ${r} where ${isIn(r.state, "running")} and ${counts})
    or ${HAS_DUE_SCHEDULED_RUNS}
    or exists (select from ${h}, ${runsOfHandler("pending", fragment`not ${h.paused}`, counts)})`;
  return onlyRow(await sql`select ${fields({ open })}`).open;
}

export async function readRunStates(sql: Database, runIds: readonly RunId[]): Promise<Map<string, RunState>> {
  const rows = await sql.select({ id: r.id, state: r.state }).from(r).where(isAnyOf(r.id, runIds));
  return new Map(rows.map(({ id, state }) => [id, state]));
}

/** Every dead run, so it suits only a small database, as in a test. An encrypted error is left out. */
export const readAllDeadRuns = (sql: Database) => sql`
  select ${fields({
    ...pick(r, "handler", "eventId"),
    runId: r.id,
    attempt: r.attempts,
    error: fragment<string | null>`case when ${r.errorKey} = 0 then ${r.error} end`,
  })} from ${r} where ${isIn(r.state, "dead")}`;
