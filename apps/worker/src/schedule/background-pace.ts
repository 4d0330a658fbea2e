// A free slot is not enough for a live event. It also needs the worker's event loop and Postgres, which a backlog of short
// runs keeps busy. So while a worker has live traffic, it spaces out its background claims.
//
// The spacing follows how busy the event loop has been. So a handler that mostly waits for another service is hardly
// slowed, and the background lanes of several handlers share one allowance.
import type { EventLoopUtilization } from "node:perf_hooks";

/** After this long without a live run, the background is at full speed. The next live event then meets a busy worker. */
const RECENT_MS = 10_000;

/** A live event passes through the event loop many times, and should usually find it idle. */
const BUSY_SHARE = 0.3;

/** Live traffic alone may keep the event loop busier than that, and must not bring a replay to a halt. */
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

  constructor(traffic: LiveTraffic) {
    this.#traffic = traffic;
  }

  observeClaim(): void {
    this.#atLastClaim = performance.eventLoopUtilization();
  }

  /** The time until the next claim, if the event loop stays idle. It is 0 if the claim may start. */
  get waitMs(): number {
    if (!this.#atLastClaim || !this.#traffic.isRecent) return 0;
    const { active, idle } = performance.eventLoopUtilization(this.#atLastClaim);
    return Math.max(Math.floor(Math.min(active / BUSY_SHARE, MAX_GAP_MS) - active - idle), 0);
  }
}
