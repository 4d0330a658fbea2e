import type { Handler } from "@hookwell/core";

/** Tells a worker that is wedged from one that is idle, busy or waiting for a server. */
export class Progress {
  readonly #leaseMs: number;
  readonly #idleBesideJobsSince = new Map<Handler, number>();

  constructor(leaseMs: number) {
    this.#leaseMs = leaseMs;
  }

  /** The sweep's news: whether jobs are waiting. A server that it could not reach counts as none. */
  saw(handler: Handler, jobsWaiting: boolean): void {
    // Under a rate limit, other workers may rightly get every job.
    if (!jobsWaiting || handler.rateLimit) this.#idleBesideJobsSince.delete(handler);
    else if (!this.#idleBesideJobsSince.has(handler)) this.#idleBesideJobsSince.set(handler, performance.now());
  }

  worked(handler: Handler): void {
    this.#idleBesideJobsSince.delete(handler);
  }

  problem(): string | undefined {
    for (const [handler, since] of this.#idleBesideJobsSince) {
      const idleMs = performance.now() - since;
      if (idleMs > handler.timeoutMs + 2 * this.#leaseMs) {
        return `Jobs of "${handler.name}" are waiting, and this worker has ended none for ${Math.round(idleMs / 1000)} s.`;
      }
    }
    return undefined;
  }
}
