// An entity's identity within its source, and the identities that it had before a correction.
import { hash } from "node:crypto";
import type { EntityUpdate } from "../config/provider.ts";
import { indexableId, scalarText, storableText } from "./storable.ts";

/** An empty tenant or scope means none. The database also uses empty strings, since nulls bypass a unique index. */
export interface EntityName {
  tenant: string;
  kind: string;
  scope: string;
  id: string;
}

export type SourcedEntityName = EntityName & { source: string };

export function entityKey({ tenant, kind, scope, id }: EntityName): string {
  return `${tenant}\0${kind}\0${scope}\0${id}`;
}

/** All parts of a name must fit in one index entry. */
const MAX_SCOPE_BYTES = 255;

export function storableScope(scope: string): string {
  const text = indexableId(scope);
  return Buffer.byteLength(text) <= MAX_SCOPE_BYTES ? text : `sha256:${hash("sha256", text)}`;
}

/** The name as it is stored. Undefined if the kind or the id is missing. */
export function readEntityName(
  given: Pick<EntityUpdate, "kind" | "id" | "scope">,
  tenant: string,
): EntityName | undefined {
  const [kind, id, scope] = [scalarText(given.kind), scalarText(given.id), scalarText(given.scope)];
  if (kind === undefined || id === undefined) return undefined;
  return { tenant, kind: storableText(kind), scope: scope ? storableScope(scope) : "", id: indexableId(id) };
}

/**
 * The names that `formerly` gives an entity. A name with another scope is left out: it may have stood for several
 * entities, so only the bodies of its events can show whose state it holds.
 */
export function readFormerNames({ formerly = [] }: EntityUpdate, name: EntityName): EntityName[] {
  return formerly
    .flatMap((former) => readEntityName(former, name.tenant) ?? [])
    .filter((former) => former.scope === name.scope && entityKey(former) !== entityKey(name));
}
