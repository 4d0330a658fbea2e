import { fragment, IS_LATEST_RUN, type Queryable, withCustomPlan } from "@hookwell/db";
import {
  addTargetIds,
  describeTargets,
  type EventFilter,
  matches,
  matchesForHandler,
  targetIds,
} from "@hookwell/operations";
import type postgres from "postgres";

export interface Replay {
  handler: string;
  /** The key of the subscription that was counted for. Runs without the handler's key are moved to it where they fit. */
  subscription?: string;
  /** For `onLatest`. */
  entityKind: string | null;
  includeDone: boolean;
  /**
   * When the replay was counted, by Postgres's clock. A run that was made or has ended since is not the one that was
   * counted, and is left alone. So two previews of the same events never repeat an effect twice.
   */
  countedAt: string;
}

export interface ReplayScope {
  /** The events that the handler subscribes to. */
  subscribed: Pick<EventFilter, "types" | "exceptType"> & { source: string };
  filter: EventFilter;
}

/** A condition on `runs r`. */
const hasChangedSince = (sql: Queryable, { countedAt }: Replay) =>
  sql`greatest(r.created_at, r.ended_at) > ${countedAt}::text::timestamptz`;

function needsRun(sql: Queryable, replay: Replay, eventId: postgres.Fragment) {
  const isFinished = replay.includeDone ? sql`false` : sql`r.state in ('done', 'superseded') and ${IS_LATEST_RUN}`;
  return sql`not exists (
    select from hookwell_private.runs r where r.event_id = ${eventId} and r.handler = ${replay.handler}
      and (r.state in ('pending', 'running') or ${hasChangedSince(sql, replay)} or ${isFinished})
  )`;
}

/** A dead run `r` of entity `n` that a later run has made pointless. */
const isOutdated = (sql: Queryable, handler: string) => sql`
  r.state = 'dead' and r.handler = ${handler} and r.entity_ref = n.ref
  and (r.event_id <> n.event_id or not ${IS_LATEST_RUN})`;

function eventsToReplay(sql: Queryable, replay: Replay, { subscribed, filter }: ReplayScope) {
  return sql`
    select e.id from hookwell_private.events e
    where ${matches(sql, subscribed)} and ${matchesForHandler(sql, replay.handler, filter)} and e.body is not null
      and not exists (select from hookwell_private.inbox i where i.source = e.source and i.event_id = e.id)
      and ${needsRun(sql, replay, sql`e.id`)}`;
}

function entitiesToReplay(sql: Queryable, replay: Replay, { subscribed, filter }: ReplayScope) {
  const { handler, entityKind } = replay;
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  const hasMatchingEvent = () => sql`exists (
    select from hookwell_private.dispatches d join hookwell_private.events e on e.id = d.event_id
    where d.entity_id = n.id and d.entity_kind = ${entityKind} and e.source = ${subscribed.source}
      and d.entity_scope = n.scope and e.tenant = n.tenant and ${matchesForHandler(sql, handler, filter)}
  )`;
  const entities = () => sql`
    select n.ref as id from hookwell_private.entities n
    where n.source = ${subscribed.source} and n.kind = ${entityKind}
      and ${filter.tenant ? sql`n.tenant = ${filter.tenant}` : sql`true`}
      and ${isFiltered ? hasMatchingEvent() : sql`true`}`;
  return sql`
    ${entities()} and ${needsRun(sql, replay, sql`n.event_id`)}
      and exists (select from hookwell_private.events won where won.id = n.event_id and won.body is not null)
    union
    ${entities()} and exists (select from hookwell_private.runs r where ${isOutdated(sql, handler)})`;
}

/** Makes a preview's targets of what a replay would run: event ids for `onEvery`, and entity refs for `onLatest`. */
export async function previewReplay(sql: Queryable, previewId: string, replay: Replay, scope: ReplayScope) {
  const isOnEvery = replay.entityKind === null;
  const ids = (isOnEvery ? eventsToReplay : entitiesToReplay)(sql, replay, scope);
  const count = await addTargetIds(sql, previewId, fragment`${ids}`);
  const events = () =>
    isOnEvery
      ? sql`select id as event_id from (${targetIds(previewId)}) target (id)`
      : sql`select n.event_id from (${targetIds(previewId)}) target (id) join hookwell_private.entities n on n.ref = target.id`;
  const targets = fragment`
    select event_id, (
      select state from hookwell_private.runs r where r.event_id = event.event_id and r.handler = ${replay.handler}
      order by id desc limit 1
    ) as state
    from (${events()}) event`;
  return { count, ...(await describeTargets(sql, targets)) };
}

/** Locks the entities, so that their winners do not change, and then locks the events against pruning and erasure. */
async function lockTargets(tx: Queryable, { entityKind }: Replay, ids: readonly string[]) {
  const targets =
    entityKind === null
      ? ids.map((eventId) => ({ eventId, ref: null, version: null }))
      : await tx<{ eventId: string; ref: string; version: string }[]>`
        select event_id as "eventId", ref, version from hookwell_private.entities
        where ref = any (${ids}::bigint[]) order by ref for share`;
  const kept = await tx`
    select id from hookwell_private.events
    where id = any (${targets.map((target) => target.eventId)}::bigint[]) and body is not null order by id for key share`;
  const keptIds = new Set(kept.map((row) => row.id));
  return targets.filter((target) => keptIds.has(target.eventId));
}

/** Replays a batch of a preview's targets, judging each again under its locks. `tx` must hold `lockHandler`. */
export async function replayBatch(tx: Queryable, replay: Replay, ids: readonly string[]) {
  const { handler, subscription = "", entityKind, includeDone } = replay;
  const targets = await lockTargets(tx, replay, ids);
  const runs = await withCustomPlan(
    tx,
    tx<{ eventId: string; ref: string | null }[]>`
      with target as (
        select t.*, r.id as run_id, r.state, (select tenant from hookwell_private.events where id = t.event_id)
        from unnest(
          ${targets.map((target) => target.eventId)}::bigint[],
          ${targets.map((target) => target.ref)}::bigint[],
          ${targets.map((target) => target.version)}::bigint[]
        ) as t (event_id, ref, version)
        left join lateral (
          select id, state, created_at, ended_at from hookwell_private.runs
          where event_id = t.event_id and handler = ${handler}
          order by state in ('pending', 'running') desc, id desc limit 1
        ) r on true
        where (${hasChangedSince(tx, replay)}) is not true
      ), reopened as (
        update hookwell_private.runs r
        set state = 'pending', due_at = now(), ended_at = null, attempts = 0, replay = true,
          lost_claims = least(lost_claims, 1), entity_ref = t.ref, entity_version = t.version, tenant = t.tenant,
          subscription = ${subscription}
        from target t where r.id = t.run_id and r.state || '' in ('dead', 'cancelled')
        returning r.event_id, r.entity_ref
      ), created as (
        insert into hookwell_private.runs (event_id, handler, subscription, tenant, entity_ref, entity_version, replay)
        select event_id, ${handler}, ${subscription}, tenant, ref, version, true from target
        where state is null or (${includeDone} and state in ('done', 'superseded'))
        order by event_id
        returning event_id, entity_ref
      )
      select event_id as "eventId", entity_ref as ref from (table reopened union all table created) queued`,
  );
  if (entityKind === null) return { runs, superseded: 0, skipped: ids.length - runs.length };
  const superseded = await withCustomPlan(
    tx,
    tx<{ ref: string }[]>`
      update hookwell_private.runs r set state = 'superseded'
      from hookwell_private.entities n where n.ref = any (${ids}::bigint[]) and ${isOutdated(tx, handler)}
      returning n.ref`,
  );
  const touched = new Set([...runs, ...superseded].map(({ ref }) => ref));
  return { runs, superseded: superseded.length, skipped: ids.length - touched.size };
}
