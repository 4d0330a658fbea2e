import type { RunState } from "@hookwell/core";
import type { Database } from "./connect.ts";
import { subscriptionsIn } from "./processes/leases.ts";
import { isLiveWorker } from "./processes/presence.ts";
import { p } from "./sql/aliases.ts";
import { COUNT } from "./sql/conditions.ts";
import { onlyRow } from "./sql/queryable.ts";

export interface HandlerBacklog {
  handler: string;
  source: string;
  paused: boolean;
  /** The live workers that serve it. */
  workers: number;
  /** Pending runs that are due. */
  backlog: number;
  /** How long the oldest of those has been due. */
  oldestSeconds: number;
  /** Pending runs that wait for a retry. */
  delayed: number;
  /** Pending runs that were made for a subscription that the handler no longer has. */
  stranded: number;
  running: number;
  dead: number;
}

export async function readHandlerBacklogs(sql: Database): Promise<HandlerBacklog[]> {
  const subscribed = subscriptionsIn(p.subscriptions);
  return sql<HandlerBacklog[]>`
    select h.name as handler, h.source, h.paused, due.backlog, due."oldestSeconds",
      (select count(*)::int from ${p} where ${isLiveWorker} and h.name = any (${p.serves})) as workers,
      (select count(*)::int from hookwell_private.runs
        where state = 'pending' and handler = h.name and subscription = any (live.keys) and due_at > now()) as delayed,
      (select count(*)::int from hookwell_private.runs
        where state = 'pending' and handler = h.name and subscription <> all (live.keys)) as stranded,
      (select count(*)::int from hookwell_private.runs where state = 'running' and handler = h.name) as running,
      (select count(*)::int from hookwell_private.runs where state = 'dead' and handler = h.name) as dead
    from hookwell_private.handlers h
    cross join lateral (
      select h.subscription || array(
        select ${subscribed.key} from ${p}, ${subscribed} where ${isLiveWorker} and ${subscribed.handler} = h.name
      ) as keys offset 0
    ) live
    cross join lateral (
      select count(*)::int as backlog, coalesce(extract(epoch from now() - min(due_at)), 0)::float8 as "oldestSeconds"
      from hookwell_private.runs
      where state = 'pending' and handler = h.name and subscription = any (live.keys) and due_at <= now()
    ) due
    order by h.name`;
}

export interface SourceBacklog {
  source: string;
  /** Events that are stored and not yet dispatched. */
  backlog: number;
  /** How long the oldest has waited, among those that are not set aside. */
  oldestSeconds: number;
  /** The events on which dispatch keeps failing, and the first of them. */
  setAside: number;
  setAsideId: string | null;
}

/** One failure may have been a lock or an outage. */
const REPEATED_FAILURES = 2;

/** Sources with nothing waiting are left out. */
export async function readSourceBacklogs(sql: Database): Promise<SourceBacklog[]> {
  return sql<SourceBacklog[]>`
    select source, count(*)::int as backlog,
      coalesce(extract(epoch from now() - min(stored_at) filter (where not is_aside)), 0)::float8 as "oldestSeconds",
      count(*) filter (where is_aside)::int as "setAside", min(event_id) filter (where is_aside) as "setAsideId"
    from (select *, failures >= ${REPEATED_FAILURES} as is_aside from hookwell_private.inbox) waiting
    group by source order by source`;
}

export async function countLiveWorkers(sql: Database): Promise<number> {
  return onlyRow(await sql.select({ count: COUNT }).from(p).where(isLiveWorker)).count;
}

/** Whether any event awaits dispatch, or any run of a handler that is not paused is pending or running. */
export async function hasOpenWork(sql: Database): Promise<boolean> {
  const [row] = await sql`
    select exists (select from hookwell_private.inbox)
      or exists (select from hookwell_private.runs where state = 'running')
      or exists (
        select from hookwell_private.runs join hookwell_private.handlers on name = handler
        where state = 'pending' and not paused
      ) as open`;
  return row?.open;
}

export async function readRunStates(sql: Database, runIds: readonly string[]): Promise<Map<string, RunState>> {
  const rows = await sql<{ id: string; state: RunState }[]>`
    select id, state from hookwell_private.runs where id = any (${runIds}::bigint[])`;
  return new Map(rows.map(({ id, state }) => [id, state]));
}
