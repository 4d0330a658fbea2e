// The view `hookwell.objects` shows a copy of the object in each entity's winner. Whatever gives an entity another winner
// copies its object in the same transaction, and whatever clears a body deletes the copy. The kinds are recorded in
// Postgres, so that every process follows the newest deploy.
import {
  type EntityName,
  type EntityRef,
  type HeldEntity,
  MIB,
  NO_ENTITY,
  objectOf,
  payloadOf,
  type Source,
  storableText,
} from "@hookwell/core";
import { eq, isNotNull, ne } from "drizzle-orm";
import { type Database, retryingConflicts } from "../../connect.ts";
import { limitIdleTime, withCustomPlan } from "../../planner.ts";
import { sources } from "../../schema/definitions.ts";
import { entities, objects } from "../../schema/events.ts";
import { e, n, s } from "../../sql/aliases.ts";
import { allOf, isAnyOf } from "../../sql/conditions.ts";
import { aliasOf, fragment } from "../../sql/fragment.ts";
import { arrayOf, assignments, fields, fromExcluded, insertSelect, pick, rowsAs } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { CONTENT, decodeContent } from "../content/codec.ts";
import type { Keyring } from "../content/keyring.ts";
import { waitForWriters } from "../wait-for-writers.ts";
import { isAmongNamed } from "./entity-names.ts";

/** Far below what jsonb can hold, although a list of small numbers takes several times its text there. */
const MAX_OBJECT_LENGTH = 8 * MIB;

/** Dispatch waits for the entities of a page, and their bodies are in memory together. */
const FILL_PAGE = 200;

const o = aliasOf(objects, "o");

/** A condition on `n`. */
export const keepsObject = (source: string) =>
  fragment<boolean>`${n.kind} in (select unnest(${s.objectKinds}) from ${s} where ${s.name} = ${source})`;

/** The escapes that JSON.stringify writes for NUL and for half of a surrogate pair, which jsonb refuses. */
const ESCAPE = /\\(?:u(0000|d[89a-f][\da-f]{2})|.)/g;

function asJsonb(object: unknown): string | null {
  const text = JSON.stringify(object);
  if (text === undefined || text.length > MAX_OBJECT_LENGTH) return null;
  return text.replace(ESCAPE, (escaped, unstorable) => (unstorable ? storableText("\0") : escaped));
}

/** Copies the winners' objects that are missing or outdated. `tx` must have locked the entities. */
export async function keepObjects(tx: Queryable, keyring: Keyring, source: Source, refs: readonly EntityRef[]) {
  if (refs.length === 0) return;
  // The lock keeps the body from being pruned before its copy is visible.
  const winners = await tx`
    select ${fields({ ...pick(n, "ref", "eventId"), origin: e.origin, ...CONTENT })}
    from ${n}, lateral (select * from ${e} where ${e.id} = ${n.eventId} limit 1 for key share) e
    where ${isAnyOf(n.ref, refs)} and ${keepsObject(source.name)} and ${e.body} is not null and ${e.encryptionKey} is null
      and (select ${o.eventId} from ${o} where ${o.entityRef} = ${n.ref}) is distinct from ${n.eventId}`;
  if (winners.length === 0) return;
  const rows = winners.map((row) => {
    const { body, headers } = decodeContent(keyring, row as typeof row & { body: Buffer });
    const object = objectOf(source, row.origin, {
      body,
      headers,
      payload: payloadOf(source, row.origin, { body, headers }),
    });
    return { ref: row.ref, eventId: row.eventId, json: asJsonb(object) };
  });
  const given = rowsAs("given", rows, { ...pick(entities, "ref", "eventId"), json: "text" });
  await tx`
    ${insertSelect(objects, { entityRef: given.ref, eventId: given.eventId, object: given.json })} from ${given}
    on conflict (${objects.entityRef}) do update set ${assignments(objects, fromExcluded(objects, "eventId", "object"))}`;
}

async function followKinds(tx: Queryable, keyring: Keyring, source: Source, refs: readonly EntityRef[]) {
  await tx`
    delete from ${objects} where ${objects.entityRef} = any (array(
      select ${n.ref} from ${n} where ${isAnyOf(n.ref, refs)} and not ${keepsObject(source.name)}
    ))`;
  await keepObjects(tx, keyring, source, refs);
}

/** For a reindex, which may have given the entities of these names other winners or kinds. */
export async function keepObjectsOfNames(
  tx: Queryable,
  keyring: Keyring,
  source: Source,
  names: readonly (EntityName & Pick<HeldEntity, "keepsObject">)[],
): Promise<void> {
  if (!names.some(({ keepsObject }) => keepsObject)) return;
  const rows = await tx`select ${fields({ ref: n.ref })} from ${n} where ${isAmongNamed(source.name, names)}`;
  await followKinds(
    tx,
    keyring,
    source,
    rows.map(({ ref }) => ref),
  );
}

/** Records each source's `objects` option. Returns the sources whose copies must still be brought into line with it. */
export async function recordObjectKinds(sql: Queryable, deployed: readonly Source[]): Promise<Source[]> {
  for (const { name, options } of deployed) {
    const objectKinds = fragment`${[...new Set(options.objects)].sort()}::text[]`;
    await sql
      .update(sources)
      .set({ objectKinds, objectsAfterRef: NO_ENTITY })
      .where(allOf(eq(sources.name, name), ne(sources.objectKinds, objectKinds)));
  }
  const unfinished = await sql.select({ name: s.name }).from(s).where(isNotNull(s.objectsAfterRef));
  return deployed.filter(({ name }) => unfinished.some((one) => one.name === name));
}

export const hasUnfilledObjects = ({ name }: Source) =>
  fragment<boolean>`exists (select from ${s} where ${s.name} = ${name} and ${s.objectsAfterRef} is not null)`;

/** After `objects` has changed, copies or deletes the objects of the next entities. Returns whether more follow. */
export async function fillObjects(sql: Database, keyring: Keyring, source: Source): Promise<boolean> {
  const isOfSource = eq(sources.name, source.name);
  const [before] = await sql
    .select(pick(sources, "objectsAfterRef", "objectKinds"))
    .from(sources)
    .where(isOfSource);
  const after = before?.objectsAfterRef;
  if (!after) return false;
  // A dispatch that read the kinds before they changed may still be creating entities.
  if (after === NO_ENTITY && !(await waitForWriters(sql, entities, 1000))) return true;

  async function fill(tx: Queryable, kinds: readonly string[], from: EntityRef): Promise<void> {
    await tx`select ${limitIdleTime()}`;
    const page = await withCustomPlan(
      tx,
      tx`
        select ${fields({ ref: n.ref })} from ${n} where ${n.source} = ${source.name} and ${n.ref} > ${from}
        order by ${n.ref} limit ${FILL_PAGE} for share`,
    );
    const refs = page.map(({ ref }) => ref);
    await followKinds(tx, keyring, source, refs);
    const isAsRead = allOf(eq(sources.objectsAfterRef, from), eq(sources.objectKinds, arrayOf(n.kind, kinds)));
    await tx
      .update(sources)
      .set({ objectsAfterRef: refs.at(-1) ?? null })
      .where(allOf(isOfSource, isAsRead));
  }
  await retryingConflicts(() => sql.transaction((tx) => fill(tx, before.objectKinds, after)));
  return true;
}
