// The record of who was erased, and when. A catch-up, an import and a rejection's retry all offer events from the past,
// and must leave out those that an erasure would have removed. A delivery is the vendor's present word, and is stored.

import { allSubjects, entityNamedBy, type ReadEvent, type SourcedEntityName } from "@hookwell/core";
import { ERASED, type Hasher, isErasedName, keyedHash, readHasher } from "../../keyed-hash.ts";
import { withCustomPlan } from "../../planner.ts";
import { erasures } from "../../schema/erasure.ts";
import { isAnyOf } from "../../sql/conditions.ts";
import { fragment, literal } from "../../sql/fragment.ts";
import { fields, insertSelect, pick, rowsAs } from "../../sql/lists.ts";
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

/** `erasedAtMs` is by hash. A later erasure covers more, so the latest time stays. */
function writeErasures(tx: Queryable, erasedAtMs: ReadonlyMap<string, number>) {
  const rows = [...erasedAtMs].map(([hash, ms]) => ({ hash, ms }));
  const given = rowsAs("given", rows, { hash: erasures.hash, ms: "float8" });
  return tx`
    ${insertSelect(erasures, { hash: given.hash, erasedAt: fragment`to_timestamp(${given.ms} / 1000)` })}
    from ${given} order by ${given.hash} on conflict (${erasures.hash})
    do update set ${erasures.erasedAt} = greatest(${erasures}.${erasures.erasedAt}, excluded.${erasures.erasedAt})`;
}

/** Waits for the transactions that have called `leaveOutErased`, so the erasure that follows finds what they stored. */
export async function recordErasure(tx: Queryable, hasher: Hasher, erased: Erased, erasedAt: Date): Promise<void> {
  const { tenant = EVERY_TENANT, subjectHashes, linkedHashes, entities } = erased;
  const hashes = [
    ...(subjectHashes.length === 0 ? [hasher.of("erased tenant", tenant)] : []),
    ...subjectHashes.map((hash) => hasher.of("erased subject", tenant, hash)),
    ...linkedHashes.map((hash) => hasher.of("erased link", tenant, hash)),
    ...entities.map((name) => (isErasedName(name.id) ? name.id.slice(ERASED.length) : hasher.entity(name))),
  ];
  await tx`select pg_advisory_xact_lock(${LOCK})`;
  await writeErasures(tx, new Map(hashes.map((hash) => [hash, erasedAt.getTime()])));
}

/** Those of the ids that belong to tenants that were erased. */
export async function findErasedTenants(sql: Queryable, ids: readonly string[]): Promise<string[]> {
  const rows = await sql`
    select ${fields({ id: literal<string>("one") })} from unnest(${ids}::text[]) one
    where ${HAS_ERASURES} and exists (select from ${erasures} where ${erasures.hash} = ${keyedHash("erased tenant", literal("one"))})`;
  return rows.map(({ id }) => id);
}

/** The hashes under which an erasure would be recorded, if it covered the event by its tenant, a subject or a link. */
function hashesOf(hasher: Hasher, source: string, event: ReadEvent) {
  const subjects = allSubjects(event).map(hasher.subject);
  const under = (tenant: string, kind: string) => subjects.map((hash) => hasher.of(kind, tenant, hash));
  const entity = entityNamedBy(event);
  const ownLinks = [...(entity ? [hasher.entity({ ...entity, source })] : []), ...under(event.tenant, "erased link")];
  return {
    ownLinks: entity ? [...ownLinks, hasher.of("erased link", event.tenant, hasher.subject(entity.id))] : ownLinks,
    bySubject: [...under(event.tenant, "erased subject"), ...under(EVERY_TENANT, "erased subject")],
    otherwise: [
      hasher.of("erased tenant", event.tenant),
      ...(event.subject === null ? [...ownLinks, ...under(EVERY_TENANT, "erased link")] : []),
    ],
  };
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
  const asked = items.flatMap((item) => {
    const found = read(item);
    return found ? { item, atMs: found.atMs, ...hashesOf(hasher, source, found.event) } : [];
  });
  const all = asked.flatMap(({ bySubject, otherwise }) => [...bySubject, ...otherwise]);
  const query = sql
    .select(pick(erasures, "hash", "erasedAt"))
    .from(erasures)
    .where(isAnyOf(erasures.hash, all));
  const erasedAtMs = new Map(
    (await withCustomPlan(sql, query)).map(({ hash, erasedAt }) => [hash, erasedAt.getTime()]),
  );
  const latestOf = (hashes: string[]) =>
    hashes.reduce((ms, hash) => Math.max(ms, erasedAtMs.get(hash) ?? ms), Number.NEGATIVE_INFINITY);

  // An event that the erasure never saw may be the only link between the person and her unnamed events.
  const learned = new Map<string, number>();
  for (const { atMs, bySubject, ownLinks } of asked) {
    const ms = latestOf(bySubject);
    if (atMs <= ms) for (const hash of ownLinks) learned.set(hash, Math.max(ms, latestOf([hash])));
  }
  if (learned.size > 0) await writeErasures(sql, learned);
  for (const [hash, ms] of learned) erasedAtMs.set(hash, ms);
  const covered = asked.filter(({ atMs, bySubject, otherwise }) => atMs <= latestOf([...bySubject, ...otherwise]));
  const leftOut = new Set(covered.map(({ item }) => item));
  return items.filter((item) => !leftOut.has(item));
}
