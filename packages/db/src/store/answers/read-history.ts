// Reads the few newest events of entities, with which an answer of the vendor's API is compared.
import {
  ANSWER_RANK,
  type EntityName,
  type EntityRef,
  groupBy,
  isAnswer,
  objectOf,
  type Payload,
  payloadOf,
  type RecentEvent,
  readAnswer,
  readObservation,
  type Source,
  tryRead,
} from "@hookwell/core";
import { PREFER_INDEXES } from "../../planner.ts";
import { d, e, n } from "../../sql/aliases.ts";
import { isAnyOf, secondsSince } from "../../sql/conditions.ts";
import { fields, pick, pickLike, type RowOf } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { CONTENT, decodeContent } from "../content/codec.ts";
import { type Keyring, tryDecode, UnreadableError } from "../content/keyring.ts";
import { describesEntity, ENTITY_NAME, isAmongNamed } from "../entities/entity-names.ts";
import { isAnswerOrigin } from "../events/basis.ts";
import { eventWithId } from "../events/look-up.ts";

/** Among an entity's newest `window` events, this many webhooks are read, and as many answers. */
const RECENT = { window: 40, each: 5 };

export interface StoredRecentEvent extends RecentEvent {
  origin: string;
  subject: string | null;
  /** The vendor's object if the provider has one, or else the payload. Undefined if the body is gone. */
  shown: Payload;
}

const ROW = {
  ...pick(n, "ref", "scope"),
  ...pick(e, "id", "tenant", "key", "type", "origin", "receivedAt"),
  ...pick(d, "status", "changedAtNs", "subject"),
  ...CONTENT,
  storedForSeconds: secondsSince(e.receivedAt),
};

function readRow(keyring: Keyring, source: Source, row: RowOf<typeof ROW>): StoredRecentEvent {
  const { id: eventId, key, type, origin, status, subject, receivedAt } = row;
  const changedAtNs = BigInt(row.changedAtNs as string);
  const recorded = {
    eventId,
    eventKey: key,
    origin,
    status,
    subject,
    changedAtNs,
    hasSubject: subject !== null,
    isAnswer: isAnswer(origin),
    rank: isAnswer(origin) ? ANSWER_RANK : 0,
    storedForMs: row.storedForSeconds * 1000,
  };
  const stored = tryDecode(() => decodeContent(keyring, row));
  if (!stored || stored instanceof UnreadableError) return { ...recorded, comparable: undefined, shown: undefined };

  const content = { ...stored, payload: payloadOf(source, origin, stored) };
  const object = objectOf(source, origin, content);
  const shown = object ?? content.payload;
  if (recorded.isAnswer) {
    const { comparable } = readAnswer(source, content.payload, content.body, {
      ...pick(row, "tenant", "scope"),
      changedAtNs,
    });
    return { ...recorded, comparable, shown };
  }
  const event = { ...content, source: source.name, tenant: row.tenant || undefined, key, type, receivedAt };
  const read = readObservation(source, event, changedAtNs);
  const ordering = read.kind === "update" && pick(read.update, "rank", "revision", "provisionalStatuses");
  const comparable = object && (tryRead(() => source.provider.revision?.(event)?.object) ?? object);
  return { ...recorded, ...ordering, comparable, shown };
}

/** Those of the entities that exist, with the arrival of their winners. It takes no lock. */
export const readWinners = (sql: Queryable, source: string, names: readonly EntityName[]) => sql`
  select ${fields({ ...pickLike(n, ENTITY_NAME), receivedAt: e.receivedAt, isErased: d.erased })}
  from ${n}, ${eventWithId(n.eventId)}, lateral (select * from ${d} where ${d.eventId} = ${e.id} limit 1) d
  where ${isAmongNamed(source, names)}`;

/** For each entity, its winner and its other newest events, newest first. */
export async function readRecentEvents(
  sql: Queryable,
  keyring: Keyring,
  source: Source,
  refs: readonly EntityRef[],
): Promise<Map<EntityRef, StoredRecentEvent[]>> {
  if (refs.length === 0) return new Map();
  const [, rows] = await sql.batch([
    sql`select ${PREFER_INDEXES}`,
    sql`
      select ${fields(ROW)} from ${n}, lateral (
        select *, row_number() over (
          partition by is_answer order by ${d.eventId} = ${n.eventId} desc, ${d.changedAtNs} desc, ${d.eventId} desc
        ) as place
        from (
          select d.*, ${isAnswerOrigin(e)} as is_answer from ${d}, ${eventWithId(d.eventId)}
          where ${describesEntity(n)}
            and ${d.changedAtNs} is not null and not ${d.erased} and ${e.source} = ${n.source} and ${e.tenant} = ${n.tenant}
          order by ${d.changedAtNs} desc limit ${RECENT.window}
        ) d
      ) d, ${eventWithId(d.eventId)}
      where ${isAnyOf(n.ref, refs)} and place <= ${RECENT.each}
      order by ${n.ref}, ${d.changedAtNs} desc, ${d.eventId} desc`,
  ]);
  const byRef = [...groupBy(rows, ({ ref }) => ref)];
  return new Map(byRef.map(([ref, own]) => [ref, own.map((row) => readRow(keyring, source, row))]));
}
