// Where Hookwell must recognise a person's data without keeping it, it keeps a hash that is keyed with the installation's
// secret. Someone who sees only such a hash, as in the audit or the console, cannot use it to confirm a guess.
import { hash } from "node:crypto";
import type { SourcedEntityName } from "@hookwell/core";
import { readInstallationSecret } from "./installation.ts";
import { installation } from "./schema/definitions.ts";
import { fragment, type Value } from "./sql/fragment.ts";
import { list } from "./sql/lists.ts";
import type { Queryable } from "./sql/queryable.ts";

/** Starts an event's key, an entity's id or a tenant's id that an erasure has replaced with its hash. */
export const ERASED = "erased:";

/** It also asks for the hash, because a sender's own id may start with the same word. */
export const ERASED_NAME = `^${ERASED}[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`;
const erasedName = new RegExp(ERASED_NAME);
export const isErasedName = (id: string): boolean => erasedName.test(id);

/** Each hash has the form of a UUID, which Postgres stores in 16 bytes. */
export class Hasher {
  readonly #secret: string;

  constructor(secret: string) {
    this.#secret = secret;
  }

  /** The first part says what is hashed, so that equal texts of two kinds have different hashes. */
  of(...parts: string[]): string {
    const hex = hash("sha256", JSON.stringify([this.#secret, ...parts]));
    return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20, 32)}`;
  }

  /** With the inner hash, a migration can convert an audit record that has only the plain SHA-256 of its subject. */
  readonly subject = (subject: string): string => this.of("subject", hash("sha256", subject));

  entity({ source, tenant, kind, scope, id }: SourcedEntityName): string {
    return this.of("entity", source, tenant, kind, scope, id);
  }

  erasedTenant(tenant: string): string {
    return ERASED + this.of("tenant", tenant);
  }
}

export async function readHasher(sql: Queryable): Promise<Hasher> {
  return new Hasher(await readInstallationSecret(sql));
}

export const INSTALLATION_SECRET = fragment<string>`(select ${installation.id}::text from ${installation})`;

/** `Hasher.of`, for values that are in a statement. */
export function keyedHash(...parts: Value[]) {
  const texts = list(...parts.map((part) => fragment`(${part})::text`));
  const json = fragment`array_to_json(array[${INSTALLATION_SECRET}, ${texts}])::text`;
  return fragment<string>`left(encode(sha256(convert_to(${json}, 'UTF8')), 'hex'), 32)::uuid`;
}

/** `Hasher.subject`, likewise. */
export const subjectHash = (subject: Value) =>
  keyedHash("subject", fragment`encode(sha256(convert_to(${subject}, 'UTF8')), 'hex')`);

/** A value for `dispatches.subjectHashes` in `rowsAs`, which cannot send an array for each row. */
export const hashesAsText = (hashes: readonly string[]) => (hashes.length > 0 ? `{${hashes.join()}}` : null);
