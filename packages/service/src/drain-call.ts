import type { AnyHandler, EntityRef } from "@hookwell/core";

export interface DrainOptions {
  /**
   * The call resolves within this time, which is 50,000 by default. A new instance first needs some 70 round trips to
   * Postgres. On Lambda, use `context.getRemainingTimeInMillis()` less a second.
   *
   * Up to 2 seconds before this time, the remaining runs are rolled back, which uses no attempt. A run that is released
   * again and again fails an attempt each time that it has used its `timeoutMs` in total. Hookwell's own statements are
   * not cancelled, so one batch of a reindex can go on after a very short call.
   */
  maxMs?: number;
  /** The names of the handlers to run. All by default. */
  only?: readonly string[];
}

/** Where calls overlap in one process, each event and attempt counts for only one of them. */
export interface DrainResult {
  /** The events that it dispatched. */
  dispatched: number;
  /** The runs that succeeded. */
  done: number;
  /** The attempts that failed. Their runs wait for a retry, or are dead. */
  failed: number;
  /** The events and runs that are still due, up to 10,000 for each source and handler. At least 1 if other work was cut short. */
  remaining: number;
}

/** The end of a call is kept for releasing its runs, which takes about ten round trips. */
const RELEASE_SHARE = 0.25;
export const MOST_RELEASE_MS = 2000;

/** A timer rings a little late. */
const TIMER_MARGIN_MS = 10;

/** One call of `drain`. Its result comes by its deadline, whatever Postgres or a handler does. */
export class DrainCall {
  readonly result: Promise<DrainResult>;
  readonly counts: DrainResult = { dispatched: 0, done: 0, failed: 0, remaining: 1 };
  readonly deadline: number;
  /** When it must begin to release what it holds. */
  stopAt: number;
  /** When its set-up was over. */
  startedAt = 0;
  handlers: readonly AnyHandler[] = [];
  /** Set if it is only to run the handlers of this entity, for `sync`. */
  readonly entityRef: EntityRef | undefined;
  wasShortened = false;
  onShortened = (): void => {};
  hasEnded = false;
  #settle: (result: DrainResult | Promise<never>) => void = () => {};
  readonly #timer: NodeJS.Timeout;

  constructor(maxMs: number, entityRef?: EntityRef) {
    this.entityRef = entityRef;
    this.deadline = performance.now() + maxMs;
    this.stopAt = this.deadline - Math.min(maxMs * RELEASE_SHARE, MOST_RELEASE_MS);
    this.result = new Promise((resolve) => {
      this.#settle = resolve;
    });
    this.#timer = setTimeout(() => this.end(), Math.max(maxMs - TIMER_MARGIN_MS, 0));
  }

  /** Whether it also takes its turn at catch-up, retention and the like. */
  get isComplete(): boolean {
    return this.entityRef === undefined;
  }

  /** For a caller that can no longer wait. A run that must be released for that is not held to be slow. */
  stopBy(time: number): void {
    this.stopAt = Math.min(this.stopAt, time);
    this.wasShortened = true;
    this.onShortened();
  }

  end(): void {
    this.#finish(() => ({ ...this.counts }));
  }

  fail(error: unknown): void {
    this.#finish(() => Promise.reject(error));
  }

  #finish(outcome: () => DrainResult | Promise<never>): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    clearTimeout(this.#timer);
    this.#settle(outcome());
  }
}
