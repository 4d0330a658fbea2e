// A free slot is not enough for a live event. It also needs the worker's event loop and Postgres, which a backlog of short
// runs keeps busy. So while a worker has live traffic, it spaces out its background claims.
//
// The gap follows how long the last claim and its calls kept the event loop busy, so a handler that mostly waits for
// another service is hardly slowed. Live work during the gap is not counted, or steady traffic would halt a replay.
import type { EventLoopUtilization } from "node:perf_hooks";

/** After this long without a live run, the background is at full speed. The next live event then meets a busy worker. */
const RECENT_MS = 10_000;

/** A live event passes through the event loop many times, and should usually find it idle. */
const BUSY_SHARE = 0.4;

/** The measure also holds whatever else the worker did during those calls, which may be a lot. */
const MAX_GAP_MS = 200;

/** One for each worker. */
export class LiveTraffic {
  #lastRunAt = Number.NEGATIVE_INFINITY;

  observeRun(): void {
    this.#lastRunAt = performance.now();
  }

  get isRecent(): boolean {
    return performance.now() - this.#lastRunAt < RECENT_MS;
  }
}

/** One for each background lane. */
export class BackgroundPace {
  readonly #traffic: LiveTraffic;
  #atLastClaim: EventLoopUtilization | undefined;
  #nextClaimAt = 0;

  constructor(traffic: LiveTraffic) {
    this.#traffic = traffic;
  }

  observeClaim(): void {
    this.#atLastClaim = this.#traffic.isRecent ? performance.eventLoopUtilization() : undefined;
  }

  /** Call it when a claim has returned and when a call has ended. */
  observeWork(): void {
    if (!this.#atLastClaim) return;
    const { active, idle } = performance.eventLoopUtilization(this.#atLastClaim);
    this.#nextClaimAt = performance.now() - active - idle + Math.min(active / BUSY_SHARE, MAX_GAP_MS);
  }

  /** It is 0 if the next claim may start. */
  get waitMs(): number {
    return Math.max(Math.floor(this.#nextClaimAt - performance.now()), 0);
  }
}
