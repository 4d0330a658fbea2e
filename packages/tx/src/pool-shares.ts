import type { AttemptSignal } from "./handler-transaction.ts";

interface Waiter {
  handler: string;
  admit(leave: () => void): void;
}

/**
 * Shares the `tx` connections between handlers, so that a stuck handler cannot take them all. A handler that already
 * has a connection must leave one free for each handler that has none, up to half of the pool.
 */
export class PoolShares {
  /** Whether a connection is kept free for this handler. Call `admitWaiting` after the answer has changed. */
  isExpected = (_handler: string): boolean => true;
  #size: number;
  readonly #held: Map<string, number>;
  readonly #waiting = new Set<Waiter>();
  #taken = 0;

  constructor(size: number, handlers: readonly string[]) {
    this.#size = size;
    this.#held = new Map(handlers.map((handler) => [handler, 0]));
  }

  get size(): number {
    return this.#size;
  }

  get taken(): number {
    return this.#taken;
  }

  /** Shares that are over a lower size stay in use until they are released. */
  resize(size: number): void {
    this.#size = size;
    this.admitWaiting();
  }

  /**
   * Waits until the handler may take a connection. Resolves with a function that releases its share. If it has to wait, it
   * calls `onWait`, and after the wait the function that this returns.
   */
  admit(handler: string, signal: AttemptSignal, onWait?: () => () => void): Promise<() => void> {
    if (this.#mayTake(handler)) return Promise.resolve(this.#take(handler));
    const admitted = new Promise<() => void>((admit, reject) => {
      const waiter = { handler, admit };
      this.#waiting.add(waiter);
      signal.addEventListener("abort", () => this.#waiting.delete(waiter) && reject(signal.reason));
    });
    return onWait ? admitted.finally(onWait()) : admitted;
  }

  #mayTake(handler: string): boolean {
    const free = this.#size - this.#taken;
    if (!this.#held.get(handler)) return free > 0;
    if (free > this.#held.size) return true;
    const without = [...this.#held].filter(([other, count]) => count === 0 && this.isExpected(other)).length;
    return free > Math.min(without, Math.floor(this.#size / 2));
  }

  #take(handler: string): () => void {
    const change = (by: number) => {
      this.#taken += by;
      this.#held.set(handler, (this.#held.get(handler) ?? 0) + by);
    };
    change(1);
    return () => {
      change(-1);
      this.admitWaiting();
    };
  }

  admitWaiting(): void {
    for (const waiter of this.#waiting) {
      if (!this.#mayTake(waiter.handler)) continue;
      this.#waiting.delete(waiter);
      waiter.admit(this.#take(waiter.handler));
    }
  }
}
