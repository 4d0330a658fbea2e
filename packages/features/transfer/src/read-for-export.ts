import { type Config, EARLIEST_NS, type EventId, type ExportedEvent, MIB, withoutCredentials } from "@hookwell/core";
import {
  CONTENT,
  d,
  decodeContent,
  e,
  fields,
  fragment,
  IS_ENTITY_OF_EVENT,
  isAnyOf,
  type Keyring,
  n,
  pick,
  type Queryable,
  type RowOf,
  withCustomPlan,
} from "@hookwell/db";
import type { Parts } from "@hookwell/operations";

/** Bodies are read this much at a time. A larger body is read alone. */
const PAGE_BYTES = 2 * MIB;

const EXPORTED = {
  ...pick(e, "id", "source", "tenant", "key", "type", "origin", "receivedAt"),
  ...pick(d, "subject", "entityKind", "entityScope", "entityId", "status", "changedAtNs", "otherMode"),
  ...CONTENT,
  digest: fragment<string | null>`encode(${e.digest}, 'hex')`,
  /** A winner's exact rank, if that orders it. Its stored time holds only the whole part. */
  rank: fragment<number | null>`case when ${d.changedAtNs} < ${String(EARLIEST_NS)}::bigint then (
    select ${n.rank} from ${n} where ${IS_ENTITY_OF_EVENT} and ${n.eventId} = ${e.id}
  ) end`,
};

function exportedEventOf(keyring: Keyring, row: RowOf<typeof EXPORTED>): ExportedEvent {
  const { entityKind: kind, entityScope: scope, entityId: id, status, changedAtNs } = row;
  const isOrdered = kind !== null && id !== null && changedAtNs !== null;
  return {
    ...pick(row, "source", "tenant", "key", "digest", "type", "origin", "receivedAt", "subject"),
    otherMode: row.otherMode ?? false,
    entity: isOrdered
      ? { kind, scope, id, status, changedAtNs: BigInt(changedAtNs), rank: row.rank ?? undefined }
      : undefined,
    content: decodeContent(keyring, row),
  };
}

/** A header may have been stored before its provider named it as a credential. */
function withoutStoredCredentials({ sources }: Config, event: ExportedEvent): ExportedEvent {
  const source = sources.find(({ name }) => name === event.source);
  if (!source || !event.content) return event;
  return { ...event, content: { ...event.content, headers: withoutCredentials(source, event.content.headers) } };
}

/** Reads the first of `ids`, which must be in order, up to a few megabytes of them. `rest` has the ids that are left. */
export async function readForExport(
  sql: Queryable,
  { keyring, config }: Pick<Parts, "keyring" | "config">,
  ids: readonly EventId[],
) {
  const rows = await withCustomPlan(
    sql,
    sql`
      select ${fields(EXPORTED)} from ${e} left join ${d} on ${d.eventId} = ${e.id}
      where ${e.id} = any (array(
        select ${e.id} from (
          select ${e.id}, row_number() over earlier as place, sum(octet_length(${e.body})) over earlier as so_far
          from ${e} where ${isAnyOf(e.id, ids)} window earlier as (order by ${e.id})
        ) e
        where place = 1 or coalesce(so_far, 0) <= ${PAGE_BYTES}
      ))
      order by ${e.id}`,
  );
  const last = rows.at(-1);
  return {
    events: rows.map((row) => ({ id: row.id, ...withoutStoredCredentials(config, exportedEventOf(keyring, row)) })),
    rest: last ? ids.slice(ids.indexOf(last.id) + 1) : [],
  };
}
