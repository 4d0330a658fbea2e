import { type Database, endLease, renewLease, type WorkerLease } from "@hookwell/db";
import type { Attempt, Interruption } from "./attempt.ts";

/** Keeps this worker's claims alive, over a connection that nothing else uses. */
export class Lease {
  readonly #sql: Database;
  readonly #lease: WorkerLease;
  readonly #attempts = new Map<string, Attempt>();
  #renewedAt = Number.NEGATIVE_INFINITY;

  constructor(sql: Database, lease: WorkerLease) {
    this.#sql = sql;
    this.#lease = lease;
  }

  /** Whether the last renewal worked and is still good. */
  get held(): boolean {
    return performance.now() - this.#renewedAt < this.#lease.leaseMs;
  }

  /** Renews the claim until `settled` does. One that is left unsettled then expires, and the sweep finds it. */
  async hold<Result>(token: string, attempt: Attempt, settled: Promise<Result>): Promise<Result> {
    this.#attempts.set(token, attempt);
    try {
      return await settled;
    } finally {
      this.#attempts.delete(token);
    }
  }

  async renew(): Promise<void> {
    try {
      const lost = await renewLease(this.#sql, this.#lease, [...this.#attempts.keys()]);
      this.#renewedAt = performance.now();
      for (const token of lost) this.#attempts.get(token)?.interrupt("lost");
    } catch (error) {
      this.#renewedAt = Number.NEGATIVE_INFINITY;
      throw error;
    }
  }

  interruptAll(why: Interruption): void {
    for (const attempt of this.#attempts.values()) attempt.interrupt(why);
  }

  end(): Promise<void> {
    return endLease(this.#sql, this.#lease.id);
  }
}
