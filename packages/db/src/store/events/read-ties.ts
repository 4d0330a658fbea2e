// An entity's row holds only its winner. To settle a tie by the payloads, dispatch needs every event with the winner's
// time, so it reads those again. That happens only when a batch holds such a tie.

import {
  candidateOf,
  type EventId,
  entityKey,
  type HeldEntity,
  MAX_TIED_EVENTS,
  MIB,
  type ReadEvent,
  type RevisedCandidate,
  readEvent,
  type Source,
} from "@hookwell/core";
import type { Queryable } from "../../connect.ts";
import { d, e, n } from "../../sql/aliases.ts";
import { isAnyOf } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { fields, list, pick } from "../../sql/lists.ts";
import { contentIf, decodeContent } from "../content/codec.ts";
import type { Keyring } from "../content/keyring.ts";
import { setAsideDependents } from "../content/set-aside.ts";
import { isAnswerOrigin } from "./basis.ts";
import { eventWithId } from "./look-up.ts";

/** The most that one batch reads. Ties beyond it are settled by rank and key, and show as conflicts. */
const MAX_BYTES = 16 * MIB;

type TiedRow = Awaited<ReturnType<typeof readTiedEvents>>[number];

function readTiedEvents(tx: Queryable, contested: readonly HeldEntity[]) {
  const fits = fragment`sum(octet_length(${e.body})) over (order by ${n.ref}, ${e.id}) <= ${MAX_BYTES}`;
  return tx`
    select ${fields({ ref: n.ref, ...pick(e, "id", "tenant", "key", "type", "receivedAt"), ...contentIf(fits) })}
    from ${n}, lateral (
      select ${d.eventId} from ${d}
      where (${list(d.entityId, d.entityKind, d.entityScope, d.changedAtNs)}) = (${list(n.id, n.kind, n.scope, n.changedAtNs)})
        and (
          select ${e.source} = ${n.source} and ${e.tenant} = ${n.tenant} and not ${isAnswerOrigin(e)}
          from ${e} where ${e.id} = ${d.eventId}
        )
      limit ${MAX_TIED_EVENTS}
    ) d, ${eventWithId(d.eventId)}
    where ${isAnyOf(
      n.ref,
      contested.map(({ ref }) => ref),
    )}`;
}

function candidateFrom(keyring: Keyring, source: Source, row: TiedRow): RevisedCandidate | undefined {
  const { id, key, type, receivedAt } = row;
  const stored = { id, key, type, tenant: row.tenant || undefined, receivedAt };
  const content = decodeContent(keyring, row);
  const event = content && readEvent(source, { ...stored, ...content });
  const update = event?.observation.kind === "update" ? event.observation.update : undefined;
  return event && update?.revision && { ...candidateOf(event, update), revision: update.revision };
}

/** Locks the winners' bodies against pruning, because a tie may give them runs. Returns the ids of those that are gone. */
async function findPrunedWinners(tx: Queryable, contested: readonly HeldEntity[]): Promise<Set<string>> {
  const winners = contested.flatMap(({ state }) => state?.eventId ?? []);
  const rows = await tx
    .select({ id: e.id, isPruned: fragment<boolean>`${e.body} is null` })
    .from(e)
    .where(isAnyOf(e.id, winners))
    .orderBy(e.id)
    .for("key share");
  return new Set(rows.filter((row) => row.isPruned).map((row) => row.id));
}

/** Returns the entities, with what a tie needs to know added to each that one of `events` ties with. */
export async function withTies(
  tx: Queryable,
  keyring: Keyring,
  source: Source,
  held: HeldEntity[],
  events: readonly ReadEvent[],
): Promise<HeldEntity[]> {
  const arrivingByTime = new Map<string, EventId[]>();
  for (const { id, observation } of events) {
    if (observation.kind !== "update") continue;
    const time = `${entityKey(observation.update)}\0${observation.update.changedAtNs}`;
    if (!arrivingByTime.get(time)?.push(id)) arrivingByTime.set(time, [id]);
  }
  const tiesWith = (entity: HeldEntity) => arrivingByTime.get(`${entityKey(entity)}\0${entity.state?.changedAtNs}`);
  const contested = held.filter(tiesWith);
  if (contested.length === 0) return held;
  const pruned = await findPrunedWinners(tx, contested);
  const marked = held.map((one) => (pruned.has(one.state?.eventId ?? "") ? { ...one, winnerHasNoBody: true } : one));
  if (!source.provider.revision || source.options.entity) return marked;

  const found = new Map<string, (RevisedCandidate | undefined)[]>(contested.map((entity) => [entity.ref, []]));
  const arrivingByRef = new Map(contested.map((entity) => [entity.ref, tiesWith(entity)]));
  let unreadable: Error | undefined;
  for (const row of await readTiedEvents(tx, contested)) {
    try {
      found.get(row.ref)?.push(candidateFrom(keyring, source, row));
    } catch (error) {
      unreadable = setAsideDependents(keyring, arrivingByRef.get(row.ref) ?? [], error);
    }
  }
  // All are set aside before this throws, so that one more attempt is enough.
  if (unreadable) throw unreadable;
  return marked.map((entity) => {
    const { state } = entity;
    const tied = found.get(entity.ref);
    // If one of them cannot be read, the others prove nothing.
    if (!state || !tied?.every((one) => one !== undefined)) return entity;
    return tied.some((one) => one.eventId === state.eventId) ? { ...entity, state: { ...state, tied } } : entity;
  });
}
