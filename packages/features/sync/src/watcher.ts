// Serves all the waiting calls of a process with one query at a time, so a call holds no connection of its own. It polls,
// because LISTEN does not work through a pooler, and NOTIFY would slow every commit, also where nobody waits.
import { setTimeout as sleep } from "node:timers/promises";
import { groupBy } from "@hookwell/core";
import type { Database } from "@hookwell/db";
import { OperationError } from "@hookwell/operations";
import { findChanged, readStandings, type Standing, type Wanted } from "./read-standings.ts";

const REST_MS = 15;
const REST_AFTER_ERROR_MS = 250;

export interface Seen {
  standing: Standing | undefined;
  handled: boolean;
}

interface Waiter extends Wanted {
  statuses: readonly string[] | undefined;
  /** Whether only another state could end the wait, and the version that the entity has, if it exists. */
  awaitsChange: boolean;
  version: string | undefined;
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
      const waiter: Waiter = { ...wanted, statuses, awaitsChange: false, version: undefined, isOverdue: ms <= 0, end };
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
      const restMs = await this.#readOnce().then(
        () => REST_MS,
        (error) => this.#fail(error),
      );
      if (this.#waiters.size > 0) await sleep(restMs);
    }
    this.#isPolling = false;
  }

  async #readOnce(): Promise<void> {
    const changed = new Set(
      await findChanged(
        this.#sql,
        [...this.#waiters].filter(({ awaitsChange }) => awaitsChange),
      ),
    );
    const waiters = [...this.#waiters].filter((waiter) => !waiter.awaitsChange || changed.has(waiter));
    if (waiters.length === 0) return;
    const byPlace = groupBy(await readStandings(this.#sql, waiters), ({ place }) => place);
    for (const [index, waiter] of waiters.entries()) {
      if (this.#waiters.has(waiter)) this.#show(waiter, byPlace.get(index + 1) ?? []);
    }
  }

  /** A call outlasts a short outage. It rejects only if its time is over and it has never seen the entity. */
  #fail(error: unknown): number {
    for (const waiter of this.#waiters) if (waiter.isOverdue) waiter.end(Promise.reject(error));
    return REST_AFTER_ERROR_MS;
  }

  #show(waiter: Waiter, rows: readonly Standing[]): void {
    try {
      const found = chooseAmongScopes(rows);
      const standing = found?.isErased ? undefined : found;
      const isWanted = standing !== undefined && (waiter.statuses?.includes(standing.status ?? "") ?? true);
      const seen = { standing, handled: isWanted && standing.isHandled };
      Object.assign(waiter, {
        seen,
        scope: waiter.scope ?? found?.scope,
        version: found?.version,
        awaitsChange: !isWanted,
      });
      if (seen.handled || waiter.isOverdue) waiter.end(seen);
    } catch (error) {
      waiter.end(Promise.reject(error));
    }
  }
}
