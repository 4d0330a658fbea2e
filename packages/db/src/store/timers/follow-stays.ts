// A timer is one run of an `onStuck` handler, for one stay of one entity. The table `stays` says which run belongs to the
// entity's current stay, and goes on saying so after that run has finished, so that no stay gets a second one.
//
// Whatever changes an entity calls this in the same transaction. The claim starts a timer only if its row in `stays` has
// the entity's version, so a change that nobody followed can never fire a timer for a stay that has ended.
import {
  type Candidate,
  continuesStay,
  type EntityName,
  type EntityRef,
  isTimer,
  lesser,
  nsFromMs,
  positionOf,
  provisionalStatusesOf,
  type RunId,
  type RunState,
  type Source,
  type Stay,
  type Timer,
  type TimerRule,
} from "@hookwell/core";
import { listRegisteredHandlers } from "../../definitions/handlers.ts";
import { h, n, r, stay } from "../../sql/aliases.ts";
import { isAnyOf } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { fields, nullable, pick, type RowOf } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import type { Keyring } from "../content/keyring.ts";
import { isAmongNamed } from "../entities/entity-names.ts";
import { type Reader, readStays, type StayEvent, type TimerRun } from "./read-stays.ts";
import { type StayChange, writeStays } from "./write-stays.ts";

export interface Following extends Reader {
  /** Which stays get a run if they have none: none, those that began after the handler existed, or all, in a replay. */
  starts: "none" | "new" | "all";
  /** Whether the runs that it makes are background runs. */
  background?: boolean;
  /** Set by a reindex, which may have given the first events of a stay to another entity. */
  isRegrouping?: boolean;
  /** From dispatch: each entity's version before, and the updates since. It saves reading most histories. */
  arrivals?: ReadonlyMap<EntityRef, { version: number | undefined; updates: readonly Omit<Candidate, "eventKey">[] }>;
}

const WATCHED = {
  ...pick(n, "ref", "eventId"),
  knownVersion: nullable(stay.entityVersion),
  runId: nullable(stay.runId),
  beganAt: nullable(stay.beganAt),
  firstPosition: nullable(stay.firstPosition),
  /** Null if retention has deleted the run. */
  runSubscription: nullable(r.subscription),
  runState: nullable(r.state),
  runStartedAt: r.startedAt,
  /** A reindex may have superseded the run, or given it to another entity. */
  hasLostRun: fragment<boolean | null>`${r.state} = 'superseded' or ${r.entityRef} <> ${n.ref}`,
  registeredAt: h.registeredAt,
};

type Watched = RowOf<typeof WATCHED>;

function recordedStay({ runId, beganAt, firstPosition, hasLostRun }: Watched) {
  if (!runId || !beganAt || firstPosition === null || hasLostRun) return undefined;
  return { runId, beganAtMs: beganAt.getTime(), firstPosition: BigInt(firstPosition) };
}

const recordedRun = ({ runId: id, runState: state, runStartedAt, hasLostRun }: Watched): TimerRun[] =>
  id && state && !hasLostRun ? [{ id, state, startedAtMs: runStartedAt?.getTime() ?? null }] : [];

/** Whether the updates all lie inside the recorded stay, so that they neither move its start nor split it. */
function isOnlyContinued(entity: Watched, { key, timer: { statuses } }: Timer, following: Following): boolean {
  const [recorded, arrived] = [recordedStay(entity), following.arrivals?.get(entity.ref)];
  if (!recorded || !arrived || String(arrived.version) !== entity.knownVersion) return false;
  // The stay was read for other statuses.
  if ((entity.runSubscription ?? key) !== key) return false;
  return arrived.updates.every(
    (update) =>
      statuses.includes(update.status ?? "") &&
      update.changedAtNs >= nsFromMs(recorded.beganAtMs) &&
      positionOf(update, provisionalStatusesOf(following.source)) > recorded.firstPosition,
  );
}

const isWaiting = (state: RunState) => state === "scheduled" || state === "pending";

function planStay(
  entity: Watched,
  found: Stay<StayEvent>,
  { afterMs }: TimerRule,
  { starts, arrivals, isRegrouping }: Following,
): StayChange {
  const { ref } = entity;
  const { beganAtMs, firstPosition } = found;
  const recorded = recordedStay(entity);
  const hasLostStart = isRegrouping && entity.runSubscription && recorded && firstPosition > recorded.firstPosition;
  if (recorded && !hasLostStart && continuesStay(found, recorded.firstPosition)) {
    const first = lesser(firstPosition, recorded.firstPosition);
    return {
      ref,
      stay: { ...recorded, beganAtMs: Math.min(beganAtMs, recorded.beganAtMs), firstPosition: first },
      outdated: [],
    };
  }

  const arrived = new Set(arrivals?.get(ref)?.updates.map(({ eventId }) => eventId));
  const beginsNow = found.events.every(({ eventId }) => arrived.has(eventId));
  const runs = found.events.flatMap((event) => event.runs);
  // Unless the stay begins now, a late event has split the recorded one, or a reindex has regrouped its events. A run that
  // started when this part had lasted long enough has served it too, and an operator's cancel still holds.
  const served = [...runs, ...(beginsNow || isRegrouping ? [] : recordedRun(entity))].find(
    ({ state, startedAtMs }) =>
      starts !== "all" &&
      state !== "superseded" &&
      (state === "cancelled" || (startedAtMs ?? 0) >= beganAtMs + afterMs),
  );
  const waiting = runs.filter(({ state }) => isWaiting(state)).map(({ id }) => id);
  const outdated = [entity.runId ?? [], waiting].flat().filter((id): id is RunId => id !== served?.id);
  const isOld = found.events.some(({ receivedAtMs }) => receivedAtMs < entity.registeredAt.getTime());
  const needsRun = starts === "all" || runs.length > 0 || (starts === "new" && (beginsNow || !isOld));
  return { ref, stay: served || needsRun ? { runId: served?.id, beganAtMs, firstPosition } : undefined, outdated };
}

/** Brings the timer's runs for these entities into line with their histories. `tx` must have locked the entities. */
export async function followStays(
  tx: Queryable,
  subscription: Timer,
  refs: readonly EntityRef[],
  following: Following,
): Promise<void> {
  if (refs.length === 0) return;
  const { handler, source, entityKind, timer } = subscription;
  const isListed = fragment`(${isAnyOf(n.status, timer.statuses)} and ${n.source} = ${source} and ${n.kind} = ${entityKind})`;
  const entities = await tx`
    select ${fields({ ...WATCHED, isListed: fragment<boolean | null>`${isListed}` })}
    from ${n} join ${h} on ${h.name} = ${handler}
    left join lateral (select * from ${stay} where ${stay.entityRef} = ${n.ref} and ${stay.handler} = ${handler} limit 1) stay on true
    left join lateral (select * from ${r} where ${r.id} = ${stay.runId} limit 1) r on true
    where ${isAnyOf(n.ref, refs)} and (${isListed} or ${stay.runId} is not null)`;
  const unclear = entities.filter((entity) => entity.isListed && !isOnlyContinued(entity, subscription, following));
  const stays = await readStays(tx, following, subscription, unclear);
  const changes = entities.map((entity): StayChange => {
    const { ref, runId } = entity;
    if (entity.isListed && !stays.has(ref)) return { ref, stay: recordedStay(entity), outdated: [] };
    const found = stays.get(ref);
    return found ? planStay(entity, found, timer, following) : { ref, stay: undefined, outdated: runId ? [runId] : [] };
  });
  const { starts, background = false } = following;
  await writeStays(tx, subscription, changes, { replay: starts === "all", background });
}

/** For a reindex, which knows its entities by name and follows every timer of their source. */
export async function followStaysOfSource(
  tx: Queryable,
  keyring: Keyring,
  source: Source,
  names: readonly EntityName[],
) {
  const timers = (await listRegisteredHandlers(tx)).filter(isTimer).filter((one) => one.source === source.name);
  if (timers.length === 0) return;
  const rows = await tx`select ${fields({ ref: n.ref })} from ${n} where ${isAmongNamed(source.name, names)}`;
  const refs = rows.map(({ ref }) => ref);
  for (const timer of timers)
    await followStays(tx, timer, refs, { keyring, source, starts: "new", isRegrouping: true, background: true });
}
