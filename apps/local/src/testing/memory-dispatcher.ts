import { createHash } from "node:crypto";
import {
  type Delivery,
  entityKey,
  formatInstant,
  type Handler,
  type HeldEntity,
  type NewEvent,
  planDispatch,
  readEvent,
  type Source,
  withoutCredentials,
} from "@hookwell/core";
import type { Call } from "@hookwell/worker";
import { eventsOf } from "./read-draft.ts";

export interface MemoryRun {
  handler: Handler;
  call: Omit<Call, "attempt" | "previousStatus">;
  /** For `onLatest`: the entity, and the version of it that the run is to deliver. */
  latest?: { ref: string; version: number };
}

/** Shaped like the UUID of a real run, and the same whenever a handler meets the same event. */
function stableKey(...parts: unknown[]): string {
  const hex = createHash("sha256").update(JSON.stringify(parts)).digest("hex");
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

/** Ingest's and the worker's own rules for one source, with maps in place of Postgres. */
export class MemoryDispatcher {
  readonly #source: Source;
  readonly #handlers: readonly Handler[];
  readonly #seen = new Set<string>();
  readonly #events = new Map<string, Pick<Call, "event" | "entity">>();
  readonly #entities = new Map<string, HeldEntity>();

  constructor(source: Source, handlers: readonly Handler[]) {
    this.#source = source;
    this.#handlers = handlers;
  }

  /** The runs that a delivery starts. A duplicate starts none. */
  receive(delivery: Delivery): MemoryRun[] {
    return eventsOf(this.#source, delivery).flatMap((event) => {
      const identities = [`key ${event.key}`, ...(event.digest ? [`digest ${event.digest}`] : [])];
      if (identities.some((identity) => this.#seen.has(identity))) return [];
      for (const identity of identities) this.#seen.add(identity);
      return this.#dispatch(event, delivery);
    });
  }

  isSuperseded({ latest }: MemoryRun): boolean {
    return latest !== undefined && this.#entities.get(latest.ref)?.state?.version !== latest.version;
  }

  #dispatch({ key, type, body }: NewEvent, delivery: Delivery): MemoryRun[] {
    const source = this.#source;
    const headers = withoutCredentials(source, delivery.headers);
    const id = String(this.#events.size + 1);
    const event = { id, source: source.name, key, type, body, headers, receivedAt: new Date() };
    const read = readEvent(source, event);
    const update = read.saying.kind === "update" ? read.saying.update : undefined;
    const held =
      update && (this.#entities.get(entityKey(update)) ?? { ...update, ref: entityKey(update), state: undefined });

    const subscriptions = this.#handlers.map((handler) => handler.subscription);
    const plan = planDispatch([read], held ? [held] : [], subscriptions);
    const state = plan.entities[0]?.state;
    if (held && state) this.#entities.set(held.ref, { ...held, state });
    this.#events.set(id, {
      event: { ...event, ordering: plan.records[0]?.ordering ?? null },
      entity: update && {
        kind: update.kind,
        id: update.id,
        status: update.status,
        changedAt: formatInstant(update.changedAtNs),
        conflict: false,
      },
    });

    return plan.runs.flatMap((run) => {
      const handler = this.#handlers.find(({ name }) => name === run.handler);
      const stored = this.#events.get(run.eventId);
      if (!handler || !stored || run.state !== "pending") return [];
      const conflict = run.entity !== undefined && state?.conflict === true;
      const entity = stored.entity && { ...stored.entity, conflict };
      const idempotencyKey = stableKey(handler.name, stored.event.key, conflict);
      return [{ handler, latest: run.entity, call: { event: stored.event, entity, idempotencyKey, replay: false } }];
    });
  }
}
