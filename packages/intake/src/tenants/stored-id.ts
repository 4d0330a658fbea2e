// A lookup may find one tenant under several spellings of its id. Everything of that tenant is stored under the first
// spelling, so that a delivery that is sent again under another is a duplicate, and is ordered with the same entities.
import { hasTenantSecrets, type Source, usualSpellingsOf } from "@hookwell/core";
import {
  type Database,
  findErasedTenants,
  findSimilarSpellings,
  hasOwnKeys,
  type NewSpelling,
  recordSpellings,
  type Spelling,
} from "@hookwell/db";
import { asLookupFailure, batchCalls, lookUpTenantSecrets } from "@hookwell/service";
import { findSameTenant } from "./same-tenant.ts";

/** Returns the first of the recorded ids that is the tenant in question. */
type Recognize = (recorded: readonly string[]) => Promise<string | undefined>;

export interface Pools {
  sql: Database;
  maintenance: Database;
}

export type SettleId = (id: string, recognize: Recognize) => Promise<string>;

/** Returns undefined if the id has yet to be recorded. */
async function findAmong(
  sql: Database,
  source: string,
  id: string,
  similar: readonly Spelling[],
  recognize: Recognize,
) {
  const recorded = [...new Set(similar.map(({ tenant }) => tenant))];
  if (recorded.includes(id)) return id;
  // An erased tenant is not recorded any more, but its keys still are. Its id is most likely in its usual form.
  const usual = usualSpellingsOf(id);
  const erased = usual.length > 0 ? await findErasedTenants(sql, [id, ...usual]) : [];
  if (erased.includes(id)) return undefined;
  recorded.push(...erased.filter((other) => !recorded.includes(other)));
  const same = recorded.length > 0 ? await recognize(recorded) : undefined;
  // A spelling that has keys must keep them, or a retry of one of its events would be new.
  return same === undefined || (await hasOwnKeys(sql, source, id)) ? undefined : same;
}

/** Returns a function that finds the id under which a verified tenant is stored, and records it if the tenant is new. */
export function createIdSettler({ sql, maintenance }: Pools, source: string): SettleId {
  const findSimilar = batchCalls({ maxWeight: 1000 }, (ids: string[]) => findSimilarSpellings(sql, source, ids));
  // New tenants must not take the connections that store the others' deliveries.
  const record = batchCalls({ maxWeight: 1000 }, (offered: NewSpelling[]) =>
    recordSpellings(maintenance, source, offered),
  );
  return async (id, recognize) => {
    for (;;) {
      const similar = await findSimilar(id);
      const stored = await findAmong(maintenance, source, id, similar, recognize);
      if (stored !== undefined) return stored;
      if (await record({ tenant: id, similar })) return id;
    }
  };
}

/** The id under which to store for a tenant that an operator has named. It records nothing, so a preview may call it. */
export async function findStoredTenantId(sql: Database, source: Source, typed: string | undefined) {
  if (!typed || !hasTenantSecrets(source)) return typed;
  const lookUp = (id: string) => lookUpTenantSecrets(source, id);
  const recognize: Recognize = async (recorded) => {
    try {
      const secrets = await lookUp(typed);
      return secrets.length > 0 ? await findSameTenant({ id: typed, secrets, lookUp }, recorded) : undefined;
    } catch (error) {
      throw asLookupFailure(source, typed, error);
    }
  };
  const [similar = []] = await findSimilarSpellings(sql, source.name, [typed]);
  return (await findAmong(sql, source.name, typed, similar, recognize)) ?? typed;
}
