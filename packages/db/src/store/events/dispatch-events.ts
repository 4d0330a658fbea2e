import {
  type DispatchPlan,
  type DispatchRecord,
  entityKey,
  type KeyedSubscription,
  planDispatch,
  type ReadEvent,
  type Source,
} from "@hookwell/core";
import type { Queryable } from "../../connect.ts";
import type { Keyring } from "../content/keyring.ts";
import { followFormerNames } from "../entities/former-names.ts";
import { holdEntities } from "../entities/hold-entities.ts";
import { withTies } from "./read-ties.ts";

/** A run that dispatch has made pending. */
export interface QueuedRun {
  eventId: string;
  handler: string;
}

/** Writes a plan, and returns its pending runs. */
async function recordDispatch(tx: Queryable, { records, entities, runs }: DispatchPlan): Promise<QueuedRun[]> {
  const states = entities.map((entity) => entity.state);
  const [created] = await tx.batch([
    tx<QueuedRun[]>`
      with created as (
        insert into hookwell_private.runs
          (event_id, handler, subscription, tenant, state, entity_ref, entity_version, ended_at)
        select *, case when state <> 'pending' then now() end from unnest(
          ${runs.map((run) => run.eventId)}::bigint[],
          ${runs.map((run) => run.handler)}::text[],
          ${runs.map((run) => run.subscription)}::text[],
          ${runs.map((run) => run.tenant)}::text[],
          ${runs.map((run) => run.state)}::text[],
          ${runs.map((run) => run.entity?.ref ?? null)}::bigint[],
          ${runs.map((run) => run.entity?.version ?? null)}::bigint[]
        ) as planned (event_id, handler, subscription, tenant, state, entity_ref, entity_version)
        returning id, event_id, handler, state
      )
      select event_id as "eventId", handler
      from created where state = 'pending'`,
    tx`
      insert into hookwell_private.dispatches
        (event_id, ordering, reason, subject, entity_kind, entity_scope, entity_id, status, changed_at_ns)
      select * from unnest(
        ${records.map((record) => record.eventId)}::bigint[],
        ${records.map((record) => record.ordering)}::text[],
        ${records.map((record) => record.reason)}::text[],
        ${records.map((record) => record.subject)}::text[],
        ${records.map((record) => record.entity?.kind ?? null)}::text[],
        ${records.map((record) => record.entity?.scope ?? "")}::text[],
        ${records.map((record) => record.entity?.id ?? null)}::text[],
        ${records.map((record) => record.entity?.status ?? null)}::text[],
        ${records.map((record) => record.entity?.changedAtNs?.toString() ?? null)}::bigint[]
      )`,
    tx`
      update hookwell_private.entities n
      set (event_id, event_key, status, changed_at_ns, rank, conflict, version) =
        (won.event_id, won.event_key, won.status, won.changed_at_ns, won.rank, won.conflict, won.version)
      from unnest(
        ${entities.map((entity) => entity.ref)}::bigint[],
        ${states.map((state) => state.eventId)}::bigint[],
        ${states.map((state) => state.eventKey)}::text[],
        ${states.map((state) => state.status)}::text[],
        ${states.map((state) => state.changedAtNs.toString())}::bigint[],
        ${states.map((state) => state.rank)}::float8[],
        ${states.map((state) => state.conflict)}::bool[],
        ${states.map((state) => state.version)}::bigint[]
      ) as won (ref, event_id, event_key, status, changed_at_ns, rank, conflict, version)
      where n.ref = won.ref`,
  ]);
  return created;
}

/** Advances the entities of events that `tx` has taken from the inbox, and creates their runs. */
export async function dispatchEvents(
  tx: Queryable,
  keyring: Keyring,
  source: Source,
  events: readonly ReadEvent[],
  subscriptions: readonly KeyedSubscription[],
): Promise<{ records: DispatchRecord[]; runs: QueuedRun[] }> {
  const updates = events.flatMap(({ observation }) => (observation.kind === "update" ? [observation.update] : []));
  const names = [...new Map(updates.map((update) => [entityKey(update), update])).values()];
  let held = await holdEntities(tx, source.name, names);
  if (await followFormerNames(tx, source.name, held, updates)) held = await holdEntities(tx, source.name, names);
  const plan = planDispatch(events, await withTies(tx, keyring, source, held, events), subscriptions);
  return { records: plan.records, runs: await recordDispatch(tx, plan) };
}
