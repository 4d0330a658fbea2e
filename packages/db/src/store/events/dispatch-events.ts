import {
  type DispatchPlan,
  type DispatchRecord,
  entityKey,
  groupBy,
  type HeldEntity,
  hasReason,
  isTimer,
  type KeyedSubscription,
  planDispatch,
  type ReadEvent,
  type Source,
} from "@hookwell/core";
import { getTableColumns } from "drizzle-orm";
import type { Queryable } from "../../connect.ts";
import { applySourceMode, noteLiveEvent } from "../../definitions/modes.ts";
import { type Hasher, hashesAsText, readHasher } from "../../keyed-hash.ts";
import { dispatches } from "../../schema/events.ts";
import { runs } from "../../schema/runs.ts";
import { isIn } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { fields, insertSelect, list, pick, pickLike, rowsAs } from "../../sql/lists.ts";
import { planDoubts } from "../answers/doubts.ts";
import { runForLostWebhooks } from "../answers/note-answers.ts";
import { planNotices } from "../answers/notices.ts";
import type { Keyring } from "../content/keyring.ts";
import { followFormerNames } from "../entities/former-names.ts";
import { holdEntities, writeStates } from "../entities/hold-entities.ts";
import { keepObjects } from "../entities/objects.ts";
import { restoreEntityNames } from "../erased/entities.ts";
import { keyOfFirstRun } from "../runs/run-key.ts";
import type { QueuedRun } from "../runs/run-names.ts";
import { type Following, followStays } from "../timers/follow-stays.ts";
import { withTies } from "./read-ties.ts";

/** Creates the runs of a dispatch, which are pending or else superseded from the start. It returns the pending ones. */
function createRuns(tx: Queryable, plan: DispatchPlan, background: boolean) {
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
      ${insertSelect(runs, { ...pickLike(planned, columns), endedAt, background, idempotencyKey: keyOfFirstRun(planned) })} from ${planned}
      returning ${list(runs.eventId, runs.handler, runs.state)}
    )
    select ${fields(pick(runs, "eventId", "handler"))} from created where ${isIn(runs.state, "pending")}`;
}

function recordDispatches(tx: Queryable, plan: DispatchPlan, hasher: Hasher | undefined, wasOtherMode: boolean) {
  const rows = plan.records.map(({ eventId, ordering, reason, subject, hashed, entity, version }) => ({
    eventId,
    ordering,
    reason,
    otherMode: reason === "other_mode" || wasOtherMode,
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

/** While several versions of a handler are live, only the newest, which comes first, has timers. */
async function followTimers(
  tx: Queryable,
  subscriptions: readonly KeyedSubscription[],
  { held, events, ...following }: Following & { held: readonly HeldEntity[]; events: readonly ReadEvent[] },
) {
  const isNewest = (one: KeyedSubscription) => one === subscriptions.find(({ handler }) => handler === one.handler);
  const timers = subscriptions.filter(isTimer).filter(isNewest);
  if (timers.length === 0) return;
  const updates = events.flatMap(({ id, observation }) =>
    observation.kind === "update" ? { ...observation.update, eventId: id } : [],
  );
  const byEntity = groupBy(updates, entityKey);
  const arrivals = new Map(
    held.map((one) => [one.ref, { version: one.state?.version, updates: byEntity.get(entityKey(one)) ?? [] }]),
  );
  for (const timer of timers) {
    const refs = held.filter(({ kind }) => kind === timer.entityKind).map(({ ref }) => ref);
    await followStays(tx, timer, refs, { ...following, arrivals });
  }
}

export interface DispatchOptions {
  /** Only these `onLatest` handlers get runs. No timer starts, but those that exist still follow their entities. */
  only?: readonly string[];
  /** Whether the runs let those of live events go first. */
  background?: boolean;
  /** Set for events of the other mode that an operator replays on purpose. */
  admitsOtherMode?: boolean;
  /** False plans no question to the vendor about a notice or a doubt, because the answers come another way. */
  asksVendor?: boolean;
}

/** Advances the entities of events that `tx` has taken from the inbox, and creates their runs. */
export async function dispatchEvents(
  tx: Queryable,
  keyring: Keyring,
  source: Source,
  given: readonly ReadEvent[],
  subscriptions: readonly KeyedSubscription[],
  { only, background = false, admitsOtherMode = false, asksVendor = true }: DispatchOptions = {},
): Promise<{ records: DispatchRecord[]; runs: QueuedRun[] }> {
  const events = admitsOtherMode ? given : await applySourceMode(tx, source, given);
  const updates = events.flatMap(({ observation }) => (observation.kind === "update" ? [observation.update] : []));
  const names = [...new Map(updates.map((update) => [entityKey(update), update])).values()];
  // These hold no entity, but an erasure must find them with its other events.
  const unordered = events.flatMap(({ observation }) => (observation.kind === "unordered" && observation.entity) || []);
  await restoreEntityNames(tx, source.name, unordered);
  let held = await holdEntities(tx, source.name, names);
  if (await followFormerNames(tx, source.name, held, updates)) held = await holdEntities(tx, source.name, names);
  const wanted = subscriptions.filter((one) => !only || (one.entityKind && only.includes(one.handler)));
  const plan = planDispatch(events, await withTies(tx, keyring, source, held, events), wanted);
  const hasher = plan.records.some(({ hashed }) => hashed.length > 0) ? await readHasher(tx) : undefined;
  // An import that runs no handler must not cause answers that do.
  const noticed = only?.length === 0 ? [] : events.filter((event) => hasReason(event, "notice"));
  const [queued] = await tx.batch([
    createRuns(tx, plan, background),
    recordDispatches(tx, plan, hasher, admitsOtherMode),
    writeStates(tx, plan.entities),
    ...(asksVendor ? [...planDoubts(tx, source, plan.doubts), ...planNotices(tx, source, noticed)] : []),
    ...(events.some(({ mode }) => mode === "live") ? [noteLiveEvent(tx, source.name)] : []),
  ]);
  const further = await runForLostWebhooks(tx, plan.answered, wanted, { background });
  await keepObjects(
    tx,
    keyring,
    source,
    held.filter(({ keepsObject }) => keepsObject).map(({ ref }) => ref),
  );
  await followTimers(tx, subscriptions, {
    keyring,
    source,
    held,
    events,
    background,
    starts: only ? "none" : "new",
  });
  return { records: plan.records, runs: [...queued, ...further] };
}
