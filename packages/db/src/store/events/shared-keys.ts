// Where tenants share a source's keys, an event whose key another tenant had first is stored in its tenant's *own place*.
import { type EventId, type NewEvent, OWN_PLACE, SEEDED_TYPE } from "@hookwell/core";
import { readHasher } from "../../keyed-hash.ts";
import { events } from "../../schema/events.ts";
import { e } from "../../sql/aliases.ts";
import { fragment, literal, type Value } from "../../sql/fragment.ts";
import { fields, pick, rowsAs } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { CONTENT, type Content, decodeContent } from "../content/codec.ts";
import { type Keyring, tryDecode, UnreadableError } from "../content/keyring.ts";
import { idOfErased } from "../erased/keys.ts";

const PREFIX = literal(`'${OWN_PLACE}'`);

type Identity = Record<"source" | "key" | "digest", Value>;

/** The id of the stored event that has this digest (in hex) or this key. */
export function idAt({ source, keyTenant, key, digest }: Identity & { keyTenant: Value }) {
  const isInPlace = fragment`${e.source} = ${source} and ${e.keyTenant} = ${keyTenant}`;
  return fragment<EventId | null>`coalesce(
    (select ${e.id} from ${e} where ${e.digest} = decode(${digest}, 'hex') and ${isInPlace}),
    (select ${e.id} from ${e} where ${e.key} = ${key} and ${isInPlace}),
    ${idOfErased({ source, keyTenant, key, digest })}
  )`;
}

/** Like `idAt`, in the tenant's own place. Null, with no look-up, if the tenant is null. */
export const idInOwnPlace = ({ tenant, ...identity }: Identity & { tenant: Value }) =>
  fragment<EventId | null>`case when ${tenant} is not null then ${idAt({ ...identity, keyTenant: fragment`${PREFIX} || ${tenant}` })} end`;

export interface SharedKeyHolder {
  tenant: string;
  /** Undefined if its body is gone or cannot be decrypted. */
  content: Content | undefined;
}

/**
 * For each event, the one that has its key under another tenant. Undefined if the event's own tenant has the key, or if
 * it was seeded, because a seeded key does not say whose events it stands for.
 */
export async function findSharedKeyHolders(
  sql: Queryable,
  keyring: Keyring,
  source: string,
  asked: readonly Pick<NewEvent, "key" | "digest" | "tenant">[],
) {
  const given = rowsAs(
    "given",
    asked.map(({ key, digest, tenant }) => ({ key, digest, tenant })),
    { ...pick(events, "key", "tenant"), digest: "text" },
    { numbered: true },
  );
  const rows = await sql`
    select ${fields({ place: given.place, tenant: e.tenant, ...CONTENT })} from ${given},
      lateral (select * from ${e} where ${e.id} = ${idAt({ source, keyTenant: "", key: given.key, digest: given.digest })} limit 1) e
    where ${e.tenant} <> ${given.tenant} and ${e.type} <> ${SEEDED_TYPE} and ${idInOwnPlace({ ...given, source })} is null`;
  const holders: (SharedKeyHolder | undefined)[] = [];
  const hasher = rows.length > 0 ? await readHasher(sql) : undefined;
  for (const row of rows) {
    const index = Number(row.place) - 1;
    if (row.tenant === hasher?.erasedTenant(asked[index]?.tenant ?? "")) continue;
    const content = tryDecode(() => decodeContent(keyring, row));
    holders[index] = { tenant: row.tenant, content: content instanceof UnreadableError ? undefined : content };
  }
  return holders;
}
