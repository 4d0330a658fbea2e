// An erased event loses a key that is personal. Its hash goes to `erased_keys`, which every insert of an event consults,
// so a retry is still a duplicate.
import type { EventId, EventKey } from "@hookwell/core";
import { ERASED, ERASED_NAME, keyedHash } from "../../keyed-hash.ts";
import { erasedKeys } from "../../schema/erasure.ts";
import { entities, events } from "../../schema/events.ts";
import { d, e, n } from "../../sql/aliases.ts";
import { isAnyOf } from "../../sql/conditions.ts";
import { fragment, literal, type Value } from "../../sql/fragment.ts";
import { assignments, insertSelect, list } from "../../sql/lists.ts";
import type { Database, Queryable } from "../../sql/queryable.ts";
import { IS_WINNER } from "../entities/entity-names.ts";
import { waitForWriters } from "../wait-for-writers.ts";

interface Identity {
  source: Value;
  keyTenant: Value;
  key: Value;
  /** In hex. */
  digest?: Value;
}

const hashOfKey = ({ source, keyTenant, key }: Identity) => keyedHash(literal("'key'"), source, keyTenant, key);

function hashesOf(identity: Identity) {
  const { source, keyTenant, digest } = identity;
  const ofDigest =
    digest &&
    fragment`case when ${digest} is not null then ${keyedHash(literal("'digest'"), source, keyTenant, digest)} end`;
  return fragment`array[${list(hashOfKey(identity), ...(ofDigest ? [ofDigest] : []))}]`;
}

/** The id of the erased event that had this key or digest. While no key has been erased, it computes no hash. */
export const idOfErased = (identity: Identity) => fragment<EventId | null>`
  case when exists (select from ${erasedKeys}) then (
    select ${erasedKeys.eventId} from ${erasedKeys} where ${erasedKeys.hash} = any (${hashesOf(identity)}) limit 1
  ) end`;

const STORED = { source: e.source, keyTenant: e.keyTenant, key: e.key };

/** A condition on `e`. */
export const HAS_READABLE_KEY = fragment`${e.key} !~ ${ERASED_NAME}`;

/** Enough rows for Postgres to prefer the index. */
const MANY_KEYS = 500;

/**
 * Must come before `hideKeys`. An insert that began earlier does not see these hashes, and would succeed once the key is
 * gone from the unique index. So this waits for such inserts.
 */
export async function rememberKeys(sql: Database, ids: readonly EventId[]): Promise<void> {
  if (ids.length === 0) return;
  const hashes = hashesOf({ ...STORED, digest: fragment`encode(${e.digest}, 'hex')` });
  const [{ isSmall }] = await sql<[{ isSmall: boolean }]>`
    select reltuples < ${MANY_KEYS} as "isSmall" from pg_class where oid = '${erasedKeys}'::regclass`;
  await sql`
    ${insertSelect(erasedKeys, { hash: literal("one"), eventId: e.id })} from ${e}, unnest(${hashes}) one
    where ${isAnyOf(e.id, ids)} and ${HAS_READABLE_KEY} and one is not null on conflict do nothing`;
  // Ingest keeps its plan, and one made for a small table would read all of it for every event.
  if (isSmall && ids.length >= MANY_KEYS) await sql`analyze ${erasedKeys}`;
  await waitForWriters(sql, events);
}

/** Statements for a batch. The events must have no body, because encryption binds a body to its key. */
export function hideKeys(tx: Queryable, ids: readonly EventId[]) {
  const key = fragment<EventKey>`${ERASED} || ${hashOfKey(STORED)}`;
  return [
    tx`
      update ${e} set ${assignments(events, { key, digest: null })}
      where ${isAnyOf(e.id, ids)} and ${HAS_READABLE_KEY} and ${e.body} is null`,
    tx`
      update ${n} set ${entities.eventKey} = ${e.key} from ${d} join ${e} on ${e.id} = ${d.eventId}
      where ${isAnyOf(d.eventId, ids)} and ${IS_WINNER}`,
  ] as const;
}
