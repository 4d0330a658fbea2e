// Reads dispatched events that still have a body, together with what dispatch recorded about them.

import { type EventId, type EventRecord, isAnswer, MIB } from "@hookwell/core";
import {
  CONTENT,
  type Content,
  columnsOf,
  countEventRange,
  DISPATCHED,
  d,
  decodeContent,
  e,
  events,
  fields,
  fragment,
  Hasher,
  ID_OF_BASIS,
  INSTALLATION_SECRET,
  IS_IN_INBOX,
  isAnyOf,
  type Keyring,
  listOf,
  pick,
  type Queryable,
  type RowOf,
  rowsAs,
  tryDecode,
  UnreadableError,
  withCustomPlan,
} from "@hookwell/db";
import { type KeptEvent, type Reindexing, rereadSome } from "./rules/reread.ts";

/** Bodies are read this much at a time. A larger body is read alone. */
const PAGE_BYTES = 4 * MIB;

/** A condition on `e`. */
export const IS_KEPT = fragment<boolean>`(${e.body} is not null)`;

/** What to select from `e` and `d` for `keptEventOf`. */
export const KEPT = {
  ...pick(e, "id", "key", "type", "tenant", "keyTenant", "origin", "receivedAt"),
  secret: INSTALLATION_SECRET,
  ...pick(
    d,
    "subject",
    "subjectHashes",
    "ordering",
    "reason",
    "entityKind",
    "entityScope",
    "entityId",
    "status",
    "changedAtNs",
  ),
  ...CONTENT,
};

type KeptRow = RowOf<typeof KEPT>;

export function keptEventOf(keyring: Keyring, row: KeptRow): KeptEvent {
  const { id, key, type, receivedAt, tenant, keyTenant, origin, subject, ordering, reason } = row;
  const { entityKind: kind, entityScope: scope, entityId, status } = row;
  const changedAtNs = row.changedAtNs === null ? undefined : BigInt(row.changedAtNs);
  const entity: EventRecord["entity"] =
    kind === null || entityId === null ? undefined : { tenant, kind, scope, id: entityId, status, changedAtNs };
  const decoded = tryDecode(() => decodeContent(keyring, row) as Content);
  // One event that cannot be decrypted must not keep all the others from being read.
  const decryptionError = decoded instanceof UnreadableError ? decoded : undefined;
  const content = decoded instanceof UnreadableError ? { body: Buffer.alloc(0), headers: {} } : decoded;
  const stored = { id, key, type, ...content, receivedAt };
  return {
    stored,
    decryptionError,
    keyTenant,
    origin,
    subject,
    subjectHashes: row.subjectHashes ?? [],
    hashSubject: new Hasher(row.secret).subject,
    record: { tenant, ordering, reason, entity },
  };
}

/** Gives each answer its basis, which decides what entity it belongs to today. */
async function withBases(sql: Queryable, keyring: Keyring, kept: KeptEvent[]): Promise<KeptEvent[]> {
  const refreshIds = kept.filter(({ origin }) => isAnswer(origin)).map(({ stored }) => stored.id);
  if (refreshIds.length === 0) return kept;
  const pair = { id: e.id, basisId: ID_OF_BASIS };
  const refresh = columnsOf("refresh", pair);
  const rows = await withCustomPlan(
    sql,
    sql`
      select ${fields({ ...KEPT, refreshId: refresh.id })}
      from (select ${listOf(pair)} from ${DISPATCHED} where ${isAnyOf(e.id, refreshIds)} offset 0) refresh, ${DISPATCHED}
      where ${e.id} = ${refresh.basisId}`,
  );
  const bases = new Map(rows.map((row) => [row.refreshId, keptEventOf(keyring, row)]));
  return kept.map((event) => ({ ...event, basis: bases.get(event.stored.id) }));
}

const idsBefore = (ids: readonly EventId[], firstLeft: EventId | undefined) =>
  ids.slice(0, firstLeft && ids.indexOf(firstLeft));

/**
 * Reads the kept events among the first of `ids`, in that order, up to a few megabytes of them. It also returns the ids
 * that the page covers, including those of events that are not kept.
 */
export async function readKept(sql: Queryable, keyring: Keyring, ids: readonly EventId[]) {
  const rowsOfIds = ids.map((id) => ({ id }));
  const given = rowsAs("given", rowsOfIds, { id: events.id }, { numbered: true });
  const bytes = fragment`octet_length(${e.body})`;
  const fits = fragment<boolean>`sum(${bytes}) over (order by ${given.place}) - ${bytes} < ${PAGE_BYTES}`;
  const size = { id: e.id, place: given.place, fits };
  const sized = columnsOf("sized", size);
  const rows = await withCustomPlan(
    sql,
    sql`
      with sized as (select ${listOf(size)} from ${given}, ${DISPATCHED} where ${e.id} = ${given.id} and ${IS_KEPT})
      select ${fields({ ...KEPT, ...pick(sized, "id", "fits") })}
      from sized left join (${DISPATCHED}) on ${e.id} = ${sized.id} and ${sized.fits}
      order by ${sized.place}`,
  );
  const kept = rows.filter((row) => row.fits).map((row) => keptEventOf(keyring, row));
  return { events: await withBases(sql, keyring, kept), ids: idsBefore(ids, rows.find((row) => !row.fits)?.id) };
}

/** Like `readKept`, but it also reads the events again. The page ends early if that is slow. */
export async function rereadPage(sql: Queryable, keyring: Keyring, reindexing: Reindexing, ids: readonly EventId[]) {
  const page = await readKept(sql, keyring, ids);
  const reread = rereadSome(reindexing, page.events);
  return { events: reread, ids: idsBefore(page.ids, page.events[reread.length]?.stored.id) };
}

/** How many events of a source a reindex would read, and the range of their ids. */
export const countKept = (sql: Queryable, source: string) =>
  countEventRange(sql, fragment`${e.source} = ${source} and ${IS_KEPT} and not ${IS_IN_INBOX}`);
