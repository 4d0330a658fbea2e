// Serves all the waiting calls of a process with one query at a time, so a call holds no connection of its own. It polls,
// because LISTEN does not work through a pooler, and NOTIFY would slow every commit, also where nobody waits.
import { setTimeout as sleep } from "node:timers/promises";
import { groupBy } from "@hookwell/core";
import type { Database } from "@hookwell/db";
import { OperationError } from "@hookwell/operations";
import { readStandings, type Standing, type Wanted } from "./read-standings.ts";

const REST_MS = 15;
const REST_AFTER_ERROR_MS = 250;

export interface Seen {
  standing: Standing | undefined;
  handled: boolean;
}

interface Waiter extends Wanted {
  statuses: readonly string[] | undefined;
  /** Set while only another state could end the wait. */
  seenVersion: string | undefined;
  /** Undefined until the first read. */
  seen?: Seen;
  isOverdue: boolean;
  end(result: Seen | Promise<never>): void;
}

/** A scope may be left out if the entity has none, or if only one entity fits. */
export function chooseAmongScopes([first, second]: readonly Standing[]): Standing | undefined {
  if (!first?.scope || !second) return first;
  throw new OperationError(
    "invalid_request",
    `Several entities have that id. Give the scope too, such as ${first.scope} or ${second.scope}.`,
  );
}

export class Watcher {
  readonly #sql: Database;
  readonly #waiters = new Set<Waiter>();
  #isPolling = false;

  constructor(sql: Database, stopping: AbortSignal) {
    this.#sql = sql;
    stopping.addEventListener("abort", () => {
      for (const waiter of this.#waiters) this.#giveUp(waiter);
    });
  }

  /** Resolves once the entity has one of `statuses` and is handled, or else after `ms`. It reads at least once. */
  wait(wanted: Wanted, statuses: readonly string[] | undefined, ms: number, signal?: AbortSignal): Promise<Seen> {
    return new Promise((resolve) => {
      signal?.throwIfAborted();
      const abort = () => waiter.end(Promise.reject(signal?.reason));
      const end: Waiter["end"] = (result) => {
        this.#waiters.delete(waiter);
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
        resolve(result);
      };
      const waiter: Waiter = { ...wanted, statuses, seenVersion: undefined, isOverdue: ms <= 0, end };
      const timer = setTimeout(() => this.#giveUp(waiter), Math.max(ms, 0));
      signal?.addEventListener("abort", abort);
      this.#waiters.add(waiter);
      if (!this.#isPolling) void this.#poll();
    });
  }

  #giveUp(waiter: Waiter): void {
    waiter.isOverdue = true;
    if (waiter.seen) waiter.end(waiter.seen);
  }

  async #poll(): Promise<void> {
    this.#isPolling = true;
    while (this.#waiters.size > 0) {
      const waiters = [...this.#waiters];
      const rows = await readStandings(this.#sql, waiters).catch((error) => this.#fail(waiters, error));
      const byPlace = groupBy(rows ?? [], ({ place }) => place);
      for (const [index, waiter] of rows ? waiters.entries() : []) {
        if (this.#waiters.has(waiter)) this.#show(waiter, byPlace.get(index + 1));
      }
      if (this.#waiters.size > 0) await sleep(rows ? REST_MS : REST_AFTER_ERROR_MS);
    }
    this.#isPolling = false;
  }

  /** A call outlasts a short outage. It rejects only if its time is over and it has never seen the entity. */
  #fail(waiters: readonly Waiter[], error: unknown): undefined {
    for (const waiter of waiters) if (waiter.isOverdue && this.#waiters.has(waiter)) waiter.end(Promise.reject(error));
  }

  #show(waiter: Waiter, rows: readonly Standing[] | undefined): void {
    try {
      // No row means no change if a version was seen, and otherwise no entity.
      if (rows || !waiter.seenVersion) {
        const found = rows && chooseAmongScopes(rows);
        const standing = found?.isErased ? undefined : found;
        const isWanted = standing !== undefined && (waiter.statuses?.includes(standing.status ?? "") ?? true);
        waiter.scope ??= found?.scope;
        waiter.seenVersion = isWanted ? undefined : found?.version;
        waiter.seen = { standing, handled: isWanted && standing.isHandled };
      }
      if (waiter.seen && (waiter.seen.handled || waiter.isOverdue)) waiter.end(waiter.seen);
    } catch (error) {
      waiter.end(Promise.reject(error));
    }
  }
}
