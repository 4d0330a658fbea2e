import type postgres from "postgres";
import type { Queryable } from "../connect.ts";
import type { QueuedRun } from "../worker/recover-runs.ts";
import { type EventFilter, matches } from "./event-filter.ts";
import { planned } from "./planned.ts";
import type { Targets } from "./span.ts";

export interface Replay {
  handler: string;
  /** The events that the handler subscribes to. */
  subscribed: Pick<EventFilter, "types"> & { source: string };
  /** For `onLatest`. */
  entityKind: string | null;
  filter: EventFilter;
  includeDone: boolean;
}

const isLatest = (sql: Queryable) => sql`not exists (
  select from hookwell_private.runs later
  where later.event_id = r.event_id and later.handler = r.handler and later.id > r.id
)`;

function needsRun(sql: Queryable, { handler, includeDone }: Replay, eventId: postgres.Fragment) {
  const none = (condition: postgres.Fragment) => sql`not exists (
    select from hookwell_private.runs r where r.event_id = ${eventId} and r.handler = ${handler} and ${condition}
  )`;
  const idle = sql`${none(sql`r.state = 'pending'`)} and ${none(sql`r.state = 'running'`)}`;
  return includeDone ? idle : sql`${idle} and ${none(sql`r.state in ('done', 'superseded') and ${isLatest(sql)}`)}`;
}

/** A dead run `r` of entity `n` that a later run has made pointless. */
const isOutdated = (sql: Queryable, handler: string) => sql`
  r.state = 'dead' and r.handler = ${handler} and r.entity_ref = n.ref
  and (r.event_id <> n.event_id or not ${isLatest(sql)})`;

/** Event ids for `onEvery`, and entity refs for `onLatest`. */
export function replayTargets(sql: Queryable, replay: Replay): Targets {
  const { handler, subscribed, entityKind, filter } = replay;
  if (entityKind === null) {
    return (within) => sql`
      select e.id from hookwell_private.events e
      where ${within(sql`e.id`)} and ${matches(sql, subscribed)} and ${matches(sql, filter)} and e.body is not null
        and not exists (select from hookwell_private.inbox i where i.source = e.source and i.event_id = e.id)
        and ${needsRun(sql, replay, sql`e.id`)}`;
  }
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  const hasMatchingEvent = () => sql`exists (
    select from hookwell_private.dispatches said join hookwell_private.events e on e.id = said.event_id
    where said.entity_id = n.id and said.entity_kind = ${entityKind} and e.source = ${subscribed.source}
      and ${matches(sql, filter)}
  )`;
  return (within) => {
    const entities = () => sql`
      select n.ref as id from hookwell_private.entities n
      where ${within(sql`n.ref`)} and n.source = ${subscribed.source} and n.kind = ${entityKind}
        and ${isFiltered ? hasMatchingEvent() : sql`true`}`;
    return sql`
      ${entities()} and ${needsRun(sql, replay, sql`n.event_id`)}
        and exists (select from hookwell_private.events won where won.id = n.event_id and won.body is not null)
      union
      ${entities()} and exists (select from hookwell_private.runs r where ${isOutdated(sql, handler)})`;
  };
}

/** Holds the entities still, so that a winner stays one, and then keeps pruning and erasure from the events. */
async function lockTargets(tx: Queryable, { entityKind }: Replay, ids: readonly string[]) {
  const targets =
    entityKind === null
      ? ids.map((eventId) => ({ eventId, ref: null, version: null }))
      : await tx<{ eventId: string; ref: string; version: number }[]>`
        select event_id as "eventId", ref, version from hookwell_private.entities
        where ref = any (${ids}::bigint[]) order by ref for share`;
  const kept = await tx`
    select id from hookwell_private.events
    where id = any (${targets.map((target) => target.eventId)}::bigint[]) and body is not null order by id for key share`;
  const keptIds = new Set(kept.map((row) => row.id));
  return targets.filter((target) => keptIds.has(target.eventId));
}

/** Replays a batch of `replayTargets`, judging each again under its locks. `tx` must hold `lockHandler`. */
export async function replayBatch(tx: Queryable, replay: Replay, ids: readonly string[]) {
  const { handler, entityKind, includeDone } = replay;
  const targets = await lockTargets(tx, replay, ids);
  const runs = await planned(
    tx,
    tx<QueuedRun[]>`
      with target as (
        select t.*, r.id as run_id, r.state
        from unnest(
          ${targets.map((target) => target.eventId)}::bigint[],
          ${targets.map((target) => target.ref)}::bigint[],
          ${targets.map((target) => target.version)}::int[]
        ) as t (event_id, ref, version)
        left join lateral (
          select id, state from hookwell_private.runs where event_id = t.event_id and handler = ${handler}
          order by state in ('pending', 'running') desc, id desc limit 1
        ) r on true
      ), reopened as (
        update hookwell_private.runs r
        set state = 'pending', due_at = now(), ended_at = null, attempts = 0, generation = generation + 1,
          replay = true, lost_claims = least(lost_claims, 1), entity_ref = t.ref, entity_version = t.version
        from target t where r.id = t.run_id and r.state || '' in ('dead', 'cancelled')
        returning r.id, r.event_id, r.generation, r.lost_claims
      ), created as (
        insert into hookwell_private.runs (event_id, handler, entity_ref, entity_version, replay)
        select event_id, ${handler}, ref, version, true from target
        where state is null or (${includeDone} and state in ('done', 'superseded'))
        order by event_id
        returning id, event_id, generation, lost_claims
      )
      select id as "runId", event_id as "eventId", ${handler}::text as handler, generation, lost_claims > 0 as alone
      from (table reopened union all table created) queued`,
  );
  if (entityKind === null) return { runs, superseded: 0 };
  const superseded = await planned(
    tx,
    tx`
      update hookwell_private.runs r set state = 'superseded'
      from hookwell_private.entities n where n.ref = any (${ids}::bigint[]) and ${isOutdated(tx, handler)}
      returning r.id`,
  );
  return { runs, superseded: superseded.length };
}
