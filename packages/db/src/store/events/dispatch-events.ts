import {
  type DispatchPlan,
  type DispatchRecord,
  type EventId,
  entityKey,
  type KeyedSubscription,
  planDispatch,
  type ReadEvent,
  type Source,
} from "@hookwell/core";
import { getTableColumns } from "drizzle-orm";
import type { Queryable } from "../../connect.ts";
import { type Hasher, hashesAsText, readHasher } from "../../keyed-hash.ts";
import { dispatches } from "../../schema/events.ts";
import { runs } from "../../schema/runs.ts";
import { isIn } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { fields, insertSelect, list, pick, pickLike, rowsAs } from "../../sql/lists.ts";
import type { Keyring } from "../content/keyring.ts";
import { followFormerNames } from "../entities/former-names.ts";
import { holdEntities, writeStates } from "../entities/hold-entities.ts";
import { restoreEntityNames } from "../erased/entities.ts";
import { keyOfFirstRun } from "../runs/run-key.ts";
import { withTies } from "./read-ties.ts";

/** A run that dispatch has made pending. */
export interface QueuedRun {
  eventId: EventId;
  handler: string;
}

/** Creates the runs of a dispatch, which are pending or else superseded from the start. It returns the pending ones. */
function createRuns(tx: Queryable, plan: DispatchPlan) {
  const rows = plan.runs.map(({ eventId, handler, subscription, tenant, state, entity }) => {
    return {
      eventId,
      handler,
      subscription,
      tenant,
      state,
      entityRef: entity?.ref,
      entityVersion: entity?.version.toString(),
    };
  });
  const columns = pick(runs, "eventId", "handler", "subscription", "tenant", "state", "entityRef", "entityVersion");
  const planned = rowsAs("planned", rows, columns);
  const endedAt = fragment`case when ${planned.state} <> 'pending' then now() end`;
  return tx`
    with created as (
      ${insertSelect(runs, { ...pickLike(planned, columns), endedAt, idempotencyKey: keyOfFirstRun(planned) })} from ${planned}
      returning ${list(runs.eventId, runs.handler, runs.state)}
    )
    select ${fields(pick(runs, "eventId", "handler"))} from created where ${isIn(runs.state, "pending")}`;
}

function recordDispatches(tx: Queryable, plan: DispatchPlan, hasher: Hasher | undefined) {
  const rows = plan.records.map(({ eventId, ordering, reason, subject, hashed, entity, version }) => ({
    eventId,
    ordering,
    reason,
    subject,
    subjectHashes: hasher && hashesAsText(hashed.map(hasher.subject)),
    entityKind: entity?.kind,
    entityScope: entity?.scope ?? "",
    entityId: entity?.id,
    status: entity?.status,
    changedAtNs: entity?.changedAtNs?.toString(),
    entityVersion: version?.toString(),
  }));
  const { erased: _, ...recorded } = getTableColumns(dispatches);
  const columns = { ...recorded, subjectHashes: "text" };
  const given = rowsAs("given", rows, columns);
  return tx`${insertSelect(dispatches, pickLike(given, columns))} from ${given}`;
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
  // These hold no entity, but an erasure must find them with its other events.
  const unordered = events.flatMap(({ observation }) => (observation.kind === "unordered" && observation.entity) || []);
  await restoreEntityNames(tx, source.name, unordered);
  let held = await holdEntities(tx, source.name, names);
  if (await followFormerNames(tx, source.name, held, updates)) held = await holdEntities(tx, source.name, names);
  const plan = planDispatch(events, await withTies(tx, keyring, source, held, events), subscriptions);
  const hasher = plan.records.some(({ hashed }) => hashed.length > 0) ? await readHasher(tx) : undefined;
  const [queued] = await tx.batch([
    createRuns(tx, plan),
    recordDispatches(tx, plan, hasher),
    writeStates(tx, plan.entities),
  ]);
  return { records: plan.records, runs: queued };
}
