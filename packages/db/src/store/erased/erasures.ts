// The record of who was erased, and when. A catch-up, an import and a rejection's retry all offer events from the past,
// and must leave out those that an erasure would have removed. A delivery is the vendor's present word, and is stored.
import { allSubjects, entityNamedBy, type ReadEvent, type SourcedEntityName } from "@hookwell/core";
import { ERASED, type Hasher, readHasher } from "../../keyed-hash.ts";
import { erasures } from "../../schema/erasure.ts";
import { isAnyOf } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { fields, insertSelect, rowsAs } from "../../sql/lists.ts";
import { onlyRow, type Queryable } from "../../sql/queryable.ts";

export const HAS_ERASURES = fragment<boolean>`exists (select from ${erasures})`;

const LOCK = fragment`hashtextextended('hookwell erasures', 0)`;

/** It is no valid id, so no tenant has it. */
const EVERY_TENANT = "*";

export interface Erased {
  /** Empty for no tenant, and undefined for all. With no subjects, the whole tenant is erased. */
  tenant: string | undefined;
  subjectHashes: readonly string[];
  /** The other subjects of the person's events. Like the entities, they claim only events that have no first subject. */
  linkedHashes: readonly string[];
  entities: readonly SourcedEntityName[];
}

/** Waits for the transactions that have called `leaveOutErased`, so the erasure that follows finds what they stored. */
export async function recordErasure(tx: Queryable, hasher: Hasher, erased: Erased, erasedAt: Date): Promise<void> {
  const { tenant = EVERY_TENANT, subjectHashes, linkedHashes, entities } = erased;
  const hashes = new Set([
    ...(subjectHashes.length === 0 ? [hasher.of("erased tenant", tenant)] : []),
    ...subjectHashes.map((hash) => hasher.of("erased subject", tenant, hash)),
    ...linkedHashes.map((hash) => hasher.of("erased link", tenant, hash)),
    ...entities.map((name) => (name.id.startsWith(ERASED) ? name.id.slice(ERASED.length) : hasher.entity(name))),
  ]);
  const rows = [...hashes].filter((hash) => /^[\da-f-]{36}$/.test(hash)).map((hash) => ({ hash }));
  const given = rowsAs("given", rows, { hash: erasures.hash });
  await tx`select pg_advisory_xact_lock(${LOCK})`;
  await tx`
    ${insertSelect(erasures, { hash: given.hash, erasedAt })} from ${given} on conflict (${erasures.hash})
    do update set ${erasures.erasedAt} = greatest(${erasures}.${erasures.erasedAt}, excluded.${erasures.erasedAt})`;
}

/** The hashes under which an erasure that covers the event would be recorded. */
function hashesCovering(hasher: Hasher, source: string, event: ReadEvent): string[] {
  const isUnnamed = event.subject === null;
  const entity = isUnnamed && entityNamedBy(event);
  const kinds = isUnnamed ? ["erased subject", "erased link"] : ["erased subject"];
  return [
    hasher.of("erased tenant", event.tenant),
    ...(entity ? [hasher.entity({ ...entity, source })] : []),
    ...allSubjects(event)
      .map(hasher.subject)
      .flatMap((hash) =>
        kinds.flatMap((kind) => [hasher.of(kind, event.tenant, hash), hasher.of(kind, EVERY_TENANT, hash)]),
      ),
  ];
}

/**
 * Returns the items that no erasure covers. `read` gives an item's event and the time at which it happened, and is not
 * called if nobody was ever erased. Inside a transaction, the result holds until that ends.
 */
export async function leaveOutErased<Item>(
  sql: Queryable,
  source: string,
  items: readonly Item[],
  read: (item: Item) => { event: ReadEvent; atMs: number } | undefined,
): Promise<readonly Item[]> {
  if (items.length === 0) return items;
  const [, gate] = await sql.batch([
    sql`select pg_advisory_xact_lock_shared(${LOCK})`,
    sql`select ${fields({ hasErasures: HAS_ERASURES })}`,
  ]);
  if (!onlyRow(gate).hasErasures) return items;
  const hasher = await readHasher(sql);
  const asked = items.map((item) => {
    const found = read(item);
    return { item, atMs: found?.atMs ?? 0, hashes: found ? hashesCovering(hasher, source, found.event) : [] };
  });
  const all = asked.flatMap(({ hashes }) => hashes);
  const rows = await sql
    .select({ hash: erasures.hash, erasedAt: erasures.erasedAt })
    .from(erasures)
    .where(isAnyOf(erasures.hash, all));
  const erasedAtMs = new Map(rows.map(({ hash, erasedAt }) => [hash, erasedAt.getTime()]));
  const isCovered = ({ atMs, hashes }: (typeof asked)[number]) =>
    hashes.some((hash) => atMs <= (erasedAtMs.get(hash) ?? Number.NEGATIVE_INFINITY));
  return asked.filter((one) => !isCovered(one)).map(({ item }) => item);
}
