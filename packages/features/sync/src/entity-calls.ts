// `sync` and `waitFor`, for `createHookwell` and for admin's API alike.
import { setMaxListeners } from "node:events";
import {
  canAsk,
  type EventId,
  formatInstant,
  hasTenantSecrets,
  indexableId,
  objectOf,
  payloadOf,
  type Source,
  storableScope,
  whyCannotAsk,
} from "@hookwell/core";
import { decodeContent } from "@hookwell/db";
import { findStoredTenantId } from "@hookwell/intake";
import { OperationError, parseInput, requireSource } from "@hookwell/operations";
import { batchCalls } from "@hookwell/service";
import type { z } from "zod";
import { Flights } from "./flights.ts";
import { syncInput, waitInput } from "./inputs.ts";
import { readContents, type Wanted } from "./read-standings.ts";
import { type SyncParts, syncEntity } from "./sync-entity.ts";
import type { WaitResult } from "./types.ts";
import { type Seen, Watcher } from "./watcher.ts";

const DEFAULT_WAIT_MS = 5000;

/** The vendor gets this long even with a shorter `waitMs`, so that 0 means "do not wait for the handlers". */
const LEAST_REQUEST_MS = 1000;

export class EntityCalls {
  readonly #parts: SyncParts;
  readonly #watcher: Watcher;
  readonly #flights: Flights;
  readonly #readContent = batchCalls({ maxWeight: 200 }, async (ids: EventId[]) => {
    const rows = new Map((await readContents(this.#parts.sql, ids)).map((row) => [row.id, row]));
    return ids.map((id) => rows.get(id));
  });

  constructor(parts: SyncParts) {
    this.#parts = parts;
    this.#flights = new Flights(parts.stopping);
    this.#watcher = new Watcher(parts.sql, parts.stopping);
  }

  async sync(given: unknown, signal?: AbortSignal): Promise<WaitResult> {
    const { waitMs = DEFAULT_WAIT_MS, ...input } = parseInput(syncInput, given);
    const deadline = performance.now() + waitMs;
    const { source, wanted } = await this.#find(input, signal);
    if (!canAsk(source)) throw new OperationError("invalid_request", whyCannotAsk(source));
    if (wanted.id !== input.id)
      throw new OperationError("invalid_request", "That id is too long, or is not valid text.");
    signal?.throwIfAborted();
    const stored = await this.#flights.join(wanted, Math.max(waitMs, LEAST_REQUEST_MS), signal, (flight) =>
      syncEntity(this.#parts, source, wanted, flight),
    );
    const leftMs = stored && !this.#parts.stopping.aborted ? deadline - performance.now() : 0;
    const over = new AbortController();
    const running =
      stored && leftMs > 0 && this.#parts.runHandlers?.({ ...stored, source: source.name }, leftMs, over.signal);
    const seen = await this.#watcher.wait({ ...wanted, ...stored }, undefined, leftMs, signal).finally(() => {
      over.abort();
      return running;
    });
    return this.#describe(source, { ...seen, handled: seen.handled && stored !== undefined });
  }

  async waitFor(given: unknown, signal?: AbortSignal): Promise<WaitResult> {
    const { waitMs = DEFAULT_WAIT_MS, statuses, ...input } = parseInput(waitInput, given);
    const { source, wanted } = await this.#find(input, signal);
    const ms = this.#parts.stopping.aborted ? 0 : waitMs;
    return this.#describe(
      source,
      await this.#watcher.wait(wanted, statuses?.length ? statuses : undefined, ms, signal),
    );
  }

  async #find(input: Omit<z.output<typeof syncInput>, "waitMs">, signal: AbortSignal | undefined) {
    // Any number of calls may share one signal, and each removes its listener.
    if (signal) setMaxListeners(0, signal);
    const { kind, id, scope, tenant } = input;
    const source = requireSource(this.#parts.config, input.source);
    const { name, provider, options } = source;
    const refuse = (detail: string) => new OperationError("invalid_request", detail);
    const kinds = options.entity ? undefined : provider.entityKinds;
    if (!options.entity && !provider.entity)
      throw refuse(`${name} has no entities. Give the source an entity function.`);
    if (kinds && !kinds.includes(kind)) throw refuse(`${name} has no such kind. It has: ${kinds.join(", ")}.`);
    if (tenant && !options.tenants) throw refuse(`${name} has no tenants. Leave the tenant out.`);
    if (!tenant && hasTenantSecrets(source)) throw refuse(`Every entity of ${name} belongs to a tenant. Name one.`);
    const storedTenant = (await findStoredTenantId(this.#parts.sql, source, tenant)) ?? "";
    const wanted: Wanted = {
      source: name,
      tenant: storedTenant,
      kind,
      id: indexableId(id),
      scope: scope && storableScope(scope),
    };
    return { source, wanted };
  }

  async #describe(source: Source, { standing, handled }: Seen): Promise<WaitResult> {
    if (!standing) return { entity: undefined, handled };
    const { kind, id, scope, tenant, status, conflict, eventId } = standing;
    const row = source.provider.object && (await this.#readContent(eventId));
    const content = row && decodeContent(this.#parts.keyring, row);
    const object =
      content && objectOf(source, row.origin, { ...content, payload: payloadOf(source, row.origin, content) });
    const state = {
      status,
      conflict,
      changedAt: formatInstant(BigInt(standing.shownChangedAtNs)),
      version: Number(standing.version),
    };
    return {
      entity: { kind, id, ...(scope && { scope }), ...(tenant && { tenant }), ...state, eventId, object },
      handled,
    };
  }
}
