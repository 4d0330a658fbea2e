// Lets concurrent calls about one entity share a request. A call joins only a request that has not been sent yet, because
// the caller may know of a change that an earlier one misses. So an entity has one request under way, and one waiting.
import { type EntityName, memoize } from "@hookwell/core";
import pLimit from "p-limit";
import type { Wanted } from "./read-standings.ts";
import type { Flight } from "./sync-entity.ts";

/** A request whose callers have stopped waiting is still sent, if its turn comes within this time. */
const UNATTENDED_MS = 10_000;

type Result = EntityName | undefined;

interface Shared {
  isOpen: boolean;
  /** The deadline of each call that still waits. */
  callers: Set<{ deadline: number }>;
  result: Promise<Result>;
}

export class Flights {
  readonly #stopping: AbortSignal;
  readonly #latest = new Map<string, Shared>();
  readonly #lineOf = memoize((_source: string) => pLimit(1));

  constructor(stopping: AbortSignal) {
    this.#stopping = stopping;
  }

  /** Resolves with undefined if the request has not ended after `ms`. Its answer is then still stored. */
  join(
    wanted: Wanted,
    ms: number,
    signal: AbortSignal | undefined,
    fly: (flight: Flight) => Promise<Result>,
  ): Promise<Result> {
    const key = JSON.stringify([wanted.source, wanted.tenant, wanted.kind, wanted.scope, wanted.id]);
    const before = this.#latest.get(key);
    const { callers, result } = before?.isOpen ? before : this.#open(key, wanted.source, before, fly);
    return new Promise((resolve, reject) => {
      const caller = { deadline: performance.now() + ms };
      const leaving =
        <Value>(settle: (value: Value) => void) =>
        (value: Value) => {
          callers.delete(caller);
          clearTimeout(timer);
          signal?.removeEventListener("abort", abort);
          settle(value);
        };
      const abort = () => leaving(reject)(signal?.reason);
      const timer = setTimeout(leaving(resolve), ms, undefined);
      callers.add(caller);
      signal?.addEventListener("abort", abort);
      result.then(leaving(resolve), leaving(reject));
    });
  }

  #open(key: string, source: string, before: Shared | undefined, fly: (flight: Flight) => Promise<Result>): Shared {
    const callers: Shared["callers"] = new Set();
    const openedAt = performance.now();
    const close = () => {
      shared.isOpen = false;
    };
    const flight: Flight = {
      line: this.#lineOf(source),
      isWanted: () => {
        const isWanted = !this.#stopping.aborted && (callers.size > 0 || performance.now() - openedAt < UNATTENDED_MS);
        if (!isWanted) close();
        return isWanted;
      },
      deadline: () => [...callers].reduce((latest, { deadline }) => Math.max(latest, deadline), 0),
      close,
    };
    const result = Promise.allSettled([before?.result])
      .then(() => fly(flight))
      .finally(() => this.#latest.get(key) === shared && this.#latest.delete(key));
    const shared: Shared = { isOpen: true, callers, result };
    this.#latest.set(key, shared);
    return shared;
  }
}
