import {
  candidateOf,
  type EntityRef,
  type EventId,
  findStay,
  groupBy,
  isAnswer,
  MAX_TIED_EVENTS,
  newestOf,
  type PastEvent,
  provisionalStatusesOf,
  type RunId,
  type RunState,
  readEvent,
  type Source,
  type Stay,
  type TimerRule,
} from "@hookwell/core";
import { d, e, n, r } from "../../sql/aliases.ts";
import { isAnyOf } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { fields, pick } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { CONTENT, decodeContent } from "../content/codec.ts";
import { type Keyring, tryDecode, UnreadableError } from "../content/keyring.ts";
import { describesEntity } from "../entities/entity-names.ts";
import { eventWithId } from "../events/look-up.ts";

/** What it takes to order a source's events. A process that lacks the source goes by what dispatch recorded. */
export interface Reader {
  keyring: Keyring;
  source: Source | undefined;
}

export interface TimerRun {
  id: RunId;
  state: RunState;
  startedAtMs: number | null;
}

export interface StayEvent extends PastEvent {
  isApplied: boolean;
  isAnswer: boolean;
  /** The timer's own runs for this event. */
  runs: TimerRun[];
}

/** What follows FROM for the ordered events `e` of entity `n`, with their dispatches `d`. */
const HISTORY = fragment`
  ${d}, ${eventWithId(d.eventId)}
  where ${describesEntity(n)} and ${d.changedAtNs} is not null
    and ${e.source} = ${n.source} and ${e.tenant} = ${n.tenant}`;

/** Each entity's events, back to the newest one that certainly ended a stay. */
function readHistories(tx: Queryable, handler: string, unbroken: readonly string[], refs: readonly EntityRef[]) {
  const runs = fragment<TimerRun[] | null>`(
    select json_agg(json_build_object(
      'id', ${r.id}::text, 'state', ${r.state}, 'startedAtMs', extract(epoch from ${r.startedAt}) * 1000
    )) from ${r} where ${r.eventId} = ${d.eventId} and ${r.handler} || '' = ${handler}
  )`;
  const recorded = pick(d, "eventId", "status", "changedAtNs", "ordering", "erased");
  return tx`
    select ${fields({ ref: n.ref, ...recorded, ...pick(e, "receivedAt", "origin"), runs })}
    from ${n}, lateral (
      select coalesce((
        select ${d.changedAtNs} from ${HISTORY} and not ${d.erased} and (${d.status} = any (${unbroken}::text[])) is not true
        order by ${d.changedAtNs} desc limit 1
      ), -9223372036854775808) as since_ns offset 0
    ) ended, lateral (select d.* from ${HISTORY} and ${d.changedAtNs} >= since_ns offset 0) d, ${eventWithId(d.eventId)}
    where ${isAnyOf(n.ref, refs)}`;
}

/** Applies the ordering rule to a tie that is no longer the newest. Without their bodies, the last one applied won. */
async function findLastOfTie(tx: Queryable, { keyring, source }: Reader, tied: StayEvent[]) {
  // An answer loses every tie.
  const ids = tied.filter(({ isAnswer }) => !isAnswer).map(({ eventId }) => eventId);
  const stored = { ...pick(e, "id", "tenant", "key", "type", "receivedAt"), ...CONTENT };
  const rows = ids.length > MAX_TIED_EVENTS ? [] : await tx.select(stored).from(e).where(isAnyOf(e.id, ids));
  const candidates = rows.flatMap((row) => {
    const content = tryDecode(() => decodeContent(keyring, row));
    if (!source || !content || content instanceof UnreadableError) return [];
    const event = readEvent(source, { ...row, ...content, tenant: row.tenant || undefined });
    return event.observation.kind === "update" ? candidateOf(event, event.observation.update) : [];
  });
  const winner = candidates.length === ids.length ? newestOf(candidates)?.eventId : undefined;
  const inOrder = tied.toSorted((one, other) => Number(one.eventId) - Number(other.eventId));
  return inOrder.findLast(({ eventId, isApplied }) => (winner ? eventId === winner : isApplied));
}

export interface WatchedEntity {
  ref: EntityRef;
  /** The winner. */
  eventId: EventId;
  /** That of the stay which is recorded for it, if any. */
  firstPosition: string | null;
}

/** Reads the current stay of entities that have one of the timer's statuses. */
export async function readStays(
  tx: Queryable,
  reader: Reader,
  { handler, timer: { statuses } }: { handler: string; timer: TimerRule },
  entities: readonly WatchedEntity[],
): Promise<Map<EntityRef, Stay<StayEvent> | undefined>> {
  const found = new Map<EntityRef, Stay<StayEvent> | undefined>();
  if (entities.length === 0) return found;
  const provisionalStatuses = provisionalStatusesOf(reader.source);
  const refs = entities.map(({ ref }) => ref);
  const rows = await readHistories(tx, handler, [...statuses, ...(provisionalStatuses ?? [])], refs);
  const histories = groupBy(rows, ({ ref }) => ref);
  for (const { ref, eventId: winner, firstPosition } of entities) {
    const history = (histories.get(ref) ?? []).flatMap(({ eventId, status, erased, ...row }): StayEvent | [] => {
      const changedAtNs = BigInt(row.changedAtNs as string);
      // An erased event has lost its status. It may have ended a stay, unless it lies inside the recorded one.
      if (erased && firstPosition !== null && changedAtNs >= BigInt(firstPosition)) return [];
      const labels = { isApplied: row.ordering === "applied", isAnswer: isAnswer(row.origin) };
      return { eventId, status, changedAtNs, receivedAtMs: row.receivedAt.getTime(), runs: row.runs ?? [], ...labels };
    });
    const lastOf = (tied: StayEvent[]) =>
      tied.find(({ eventId }) => eventId === winner) ?? findLastOfTie(tx, reader, tied);
    found.set(ref, await findStay(history, { statuses, provisionalStatuses, lastOf }));
  }
  return found;
}
