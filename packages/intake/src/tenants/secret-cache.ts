// Remembers what `tenants.secrets` returned for each tenant of one source.
//
// Anyone can put any id in a URL, so the risk is that strangers overload the user's database or push real tenants out
// of memory. A tenant therefore counts as proven only once a delivery has verified with its secret. Proven tenants have
// their own cache and their own lookup slots, and lookups that prove nothing come out of a small allowance.
import { type LiveSecret, SetupError, type Source, type Verified } from "@hookwell/core";
import {
  clockMs,
  importTenantSecrets,
  lookUpTenantSecrets,
  lookupTimeout,
  TENANT_LOOKUP_DEADLINE_MS,
  withinLookupDeadline,
} from "@hookwell/service";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { Allowance } from "../allowance.ts";
import { findSameTenant } from "./same-tenant.ts";
import type { SettleId } from "./stored-id.ts";

export const TENANT_CACHE = {
  defaultMs: 60_000,
  /** How long past `cacheMs` a tenant's secrets are still used while the lookup fails. */
  staleMs: 15 * 60_000,
  /** How soon an unknown tenant, a failed lookup or a secret that did not match is looked up again. */
  recheckMs: 1000,
  proven: 200_000,
  unproven: 10_000,
  /** An imported key takes several times the memory of its text, so only the busiest tenants keep theirs. */
  imported: 20_000,
  /** The limit for proven tenants. Unproven tenants have a separate limit of the same size. */
  concurrentLookups: 16,
  /** The allowance for unproven ids. Signatures that do not match have a separate allowance of the same size. */
  wastedLookups: { burst: 100, perSecond: 20 },
};

interface Entry {
  tenant: string;
  /** Empty if there is no such tenant. */
  values: readonly string[];
  /** When the lookup that returned `values` began. */
  askedAt: number;
  /** Set if the latest lookup failed. */
  failure?: { at: number; error: unknown };
  /** The allowance that paid for the lookup, until a delivery proves that it was needed. */
  paidFrom?: Allowance;
  /** The id under which the tenant is stored. Only a verified delivery asks for it. */
  storedId?: string | Promise<string | undefined>;
}

export interface SecretCacheParts {
  /** Whether the tenant has a stored event. After a restart, this tells real tenants from a flood of made-up ids. */
  hasEvents(tenant: string): Promise<boolean>;
  /** Called when a lookup fails and the tenant's previous secrets are used instead. */
  onStale(error: unknown): void;
  settleId: SettleId;
  onPostgresError(error: unknown): void;
}

/** Empty if there is no such tenant. */
type Secrets = readonly LiveSecret[];

// With `max`, the cache would allocate all of its slots at once.
const cacheOf = <Key extends {}, Value extends {}>(entries: number) =>
  new LRUCache<Key, Value>({ maxSize: entries, sizeCalculation: () => 1 });

export class TenantSecretCache {
  readonly #source: Source;
  readonly #parts: SecretCacheParts;
  readonly #cacheMs: number;
  readonly #recheckMs: number;
  readonly #proven = cacheOf<string, Entry>(TENANT_CACHE.proven);
  readonly #unproven = cacheOf<string, Entry>(TENANT_CACHE.unproven);
  readonly #imported = cacheOf<Entry, Secrets>(TENANT_CACHE.imported);
  readonly #underWay = new Map<string, Promise<Entry>>();
  readonly #provenSlots = pLimit(TENANT_CACHE.concurrentLookups);
  readonly #unprovenSlots = pLimit(TENANT_CACHE.concurrentLookups);
  readonly #forUnproven = new Allowance(TENANT_CACHE.wastedLookups);
  readonly #forMismatches = new Allowance(TENANT_CACHE.wastedLookups);
  readonly #tooMany: Error;

  constructor(source: Source, parts: SecretCacheParts) {
    this.#source = source;
    this.#parts = parts;
    this.#cacheMs = source.options.tenants?.cacheMs ?? TENANT_CACHE.defaultMs;
    this.#recheckMs = Math.min(this.#cacheMs, TENANT_CACHE.recheckMs);
    this.#tooMany = new SetupError(
      `Source "${source.name}" is getting many unknown tenant ids or wrong signatures, so their lookups are limited.`,
    );
  }

  /** Returns the tenant's secrets, without a promise if they are cached. Throws if they cannot be determined. */
  find(tenant: string): Secrets | Promise<Secrets> {
    const entry = this.#get(tenant);
    const now = clockMs();
    if (entry && now - entry.askedAt < (entry.values.length > 0 ? this.#cacheMs : this.#recheckMs)) {
      return this.#import(entry);
    }
    if (entry?.failure && now - entry.failure.at < this.#recheckMs) return this.#importOrStale(entry);
    const allowance = this.#proven.has(tenant) ? undefined : this.#forUnproven;
    return this.#lookUp(tenant, allowance).then((found) => this.#importOrStale(found));
  }

  /** Looks the tenant up again after a mismatch, since it may have a new secret. Throws if the lookup fails. */
  async recheck(tenant: string): Promise<Secrets> {
    const entry = this.#get(tenant);
    const isRecent = entry && clockMs() - (entry.failure?.at ?? entry.askedAt) < this.#recheckMs;
    return this.#importCurrent(isRecent ? entry : await this.#lookUp(tenant, this.#forMismatches));
  }

  /** For an operator's retry, which may come a moment after the secret was corrected. */
  async refresh(tenant: string): Promise<Secrets> {
    return this.#importCurrent(await this.#lookUp(tenant, undefined));
  }

  /** Records that a delivery has verified with the tenant's secret. */
  prove(tenant: string): void {
    const entry = this.#get(tenant);
    if (!entry?.values.length) return;
    entry.paidFrom?.giveBack();
    entry.paidFrom = undefined;
    if (this.#unproven.delete(tenant)) this.#proven.set(entry.tenant, entry);
  }

  /**
   * Returns the id under which a verified delivery is stored, without a promise if it is cached. It is undefined if
   * Postgres cannot be used. Throws if the lookup fails.
   */
  storedId(tenant: string, { matched }: Verified): string | Promise<string | undefined> {
    const cached = this.#get(tenant);
    // The entry may have been dropped or replaced while the delivery was verified.
    const entry: Entry = cached?.values.length
      ? cached
      : { tenant, values: matched.map(({ value }) => value), askedAt: 0 };
    entry.storedId ??= this.#settleId(entry);
    return entry.storedId;
  }

  async #settleId(entry: Entry): Promise<string | undefined> {
    // Whoever has seen one delivery can send it under any number of spellings, so these do not get the proven slots.
    const lookUp = (id: string) => {
      const deadline = clockMs() + TENANT_LOOKUP_DEADLINE_MS;
      return this.#unprovenSlots(() => {
        if (clockMs() >= deadline) throw lookupTimeout(this.#source);
        return lookUpTenantSecrets(this.#source, id);
      });
    };
    let hasLookupFailed = false;
    const recognize = (recorded: readonly string[]) =>
      findSameTenant({ id: entry.tenant, secrets: entry.values, lookUp }, recorded).catch((error) => {
        hasLookupFailed = true;
        throw error;
      });
    try {
      entry.storedId = await this.#parts.settleId(entry.tenant, recognize);
    } catch (error) {
      entry.storedId = undefined;
      if (hasLookupFailed) throw error;
      this.#parts.onPostgresError(error);
    }
    return entry.storedId;
  }

  #get(tenant: string): Entry | undefined {
    return this.#proven.get(tenant) ?? this.#unproven.get(tenant);
  }

  #import(entry: Entry): Secrets {
    if (entry.values.length === 0) return [];
    let secrets = this.#imported.get(entry);
    if (!secrets) {
      secrets = importTenantSecrets(this.#source, entry.tenant, entry.values);
      this.#imported.set(entry, secrets);
    }
    return secrets;
  }

  #importCurrent(entry: Entry): Secrets {
    if (entry.failure) throw entry.failure.error;
    return this.#import(entry);
  }

  #importOrStale(entry: Entry): Secrets {
    const isUsable = entry.values.length > 0 && clockMs() - entry.askedAt < this.#cacheMs + TENANT_CACHE.staleMs;
    if (!entry.failure || !isUsable) return this.#importCurrent(entry);
    this.#parts.onStale(entry.failure.error);
    return this.#import(entry);
  }

  /** Concurrent requests for one tenant share one lookup. Rejects only if the allowance is used up. */
  #lookUp(tenant: string, allowance: Allowance | undefined): Promise<Entry> {
    let lookup = this.#underWay.get(tenant);
    if (!lookup) {
      // The id is a slice of the URL, and as a key it would keep all of that in memory.
      lookup = this.#askAndRemember(Buffer.from(tenant).toString(), allowance).finally(() =>
        this.#underWay.delete(tenant),
      );
      this.#underWay.set(tenant, lookup);
    }
    return lookup;
  }

  async #askAndRemember(tenant: string, allowance: Allowance | undefined): Promise<Entry> {
    let entry: Entry;
    try {
      const asked = this.#ask(tenant, allowance, clockMs() + TENANT_LOOKUP_DEADLINE_MS);
      entry = await withinLookupDeadline(this.#source, asked);
    } catch (error) {
      // The user's lookup has not failed, so this is no reason to go on using old secrets.
      if (error === this.#tooMany) throw error;
      entry = this.#get(tenant) ?? { tenant, values: [], askedAt: Number.NEGATIVE_INFINITY };
      entry.failure = { at: clockMs(), error };
    }
    if (entry.values.length === 0) this.#proven.delete(tenant);
    (this.#proven.has(tenant) ? this.#proven : this.#unproven).set(tenant, entry);
    return entry;
  }

  async #ask(tenant: string, allowance: Allowance | undefined, deadline: number): Promise<Entry> {
    const slots = allowance ? this.#unprovenSlots : this.#provenSlots;
    // The token is taken only when a slot is free, so that many real tenants who arrive at once do not use them up.
    const entry = await slots(async (): Promise<Entry | undefined> => {
      const askedAt = clockMs();
      if (askedAt >= deadline) throw lookupTimeout(this.#source);
      if (allowance && !allowance.take()) return undefined;
      return { tenant, askedAt, paidFrom: allowance, values: await lookUpTenantSecrets(this.#source, tenant) };
    });
    if (entry) return entry;
    if (allowance === this.#forUnproven && (await this.#parts.hasEvents(tenant))) {
      return this.#ask(tenant, undefined, deadline);
    }
    throw this.#tooMany;
  }
}
