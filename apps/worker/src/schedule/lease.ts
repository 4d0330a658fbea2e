import {
  createPresence,
  type Database,
  type Fragment,
  type Keyring,
  type Renewal,
  renewLease,
  type WorkerLease,
} from "@hookwell/db";
import type { Interruption } from "../run/outcomes.ts";
import { InProgress } from "./in-progress.ts";

interface LeaseOptions extends Omit<WorkerLease, "presence"> {
  keyring: Keyring;
  leaseMs: number;
  /** Whether it is the lease of a process that drains. */
  onDemand: boolean;
}

interface Interruptible {
  interrupt(why: Interruption): void;
}

/**
 * A worker's lease keeps its claims valid. The worker renews it every few seconds, over a connection that nothing else
 * uses. If the worker dies or freezes, the renewals stop, and after `leaseMs` any other worker frees its runs.
 *
 * The risk is a worker that only seemed dead and later continues. It finds that its claim is lost, or that its
 * transaction was ended. Calls that it made to other services cannot be undone, which is why runs have an `idempotencyKey`.
 */
export class Lease {
  readonly #sql: Database;
  readonly #lease: WorkerLease;
  readonly #leaseMs: number;
  readonly #claims = new InProgress<{ token: string; attempt: Interruptible }>();
  /** Set only for a process that drains. */
  #drainedAtMs: number | undefined;
  #renewedAt = Number.NEGATIVE_INFINITY;
  /** Why the last renewal failed, if it did. */
  failure: unknown;

  constructor(sql: Database, { keyring, leaseMs, onDemand, ...announced }: LeaseOptions) {
    const { subscriptions } = announced;
    const presence = createPresence(sql, { role: "worker", keyring, validMs: leaseMs, onDemand, subscriptions });
    this.#sql = sql;
    this.#lease = { presence, ...announced };
    this.#leaseMs = leaseMs;
    if (onDemand) this.#drainedAtMs = 0;
  }

  /** Whether the last renewal succeeded and has not expired. */
  get held(): boolean {
    return performance.now() - this.#renewedAt < this.#leaseMs;
  }

  get tokens(): string[] {
    return this.#claims.items.map((claim) => claim.token);
  }

  /** Renews the claim until the returned function is called. A claim that is still open then expires. */
  hold(token: string, attempt: Interruptible): () => void {
    return this.#claims.add({ token, attempt });
  }

  /** Doctor judges a process that drains by this, and not by its renewals, which `sync` also causes. */
  noteDrain(): void {
    this.#drainedAtMs = Date.now();
  }

  /** Returns what it was `also` to read. */
  async renew<Selection extends Record<string, Fragment>>(options: Omit<Renewal<Selection>, "tokens"> = {}) {
    try {
      const idleMs = this.#drainedAtMs === undefined ? 0 : Math.max(Date.now() - this.#drainedAtMs, 0);
      const renewal = await renewLease(this.#sql, this.#lease, { ...options, idleMs, tokens: this.tokens });
      const lost = new Set(renewal.lost);
      this.#renewedAt = performance.now();
      this.failure = undefined;
      for (const { token, attempt } of this.#claims.items) if (lost.has(token)) attempt.interrupt("lost");
      return renewal;
    } catch (error) {
      this.#renewedAt = Number.NEGATIVE_INFINITY;
      this.failure = error;
      throw error;
    }
  }

  interruptAll(why: Interruption): void {
    for (const { attempt } of this.#claims.items) attempt.interrupt(why);
  }

  end(): Promise<void> {
    return this.#lease.presence.end();
  }
}
