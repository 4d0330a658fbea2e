// In a backlog of short runs, a slot would spend much of its time waiting for a claim, and each claim would take only a
// few runs. So the scheduler then claims what it will start within a moment, while its slots are still busy.
import { MIB } from "@hookwell/core";

/** Bounds the memory for the bodies of waiting runs, and for those of one such claim. */
export const MAX_AHEAD_BYTES = 4 * MIB;

const SHORT_RUN_MS = 100;
const LEAST_HORIZON_MS = 40;
const MOST_HORIZON_MS = 120;

/** The weight of a new measurement in an average. */
const WEIGHT = 0.1;

const average = (mean: number | undefined, ms: number) => (mean === undefined ? ms : mean + (ms - mean) * WEIGHT);

export class ClaimAhead {
  #runMs: number | undefined;
  #claimMs: number | undefined;

  observeRun(ms: number): void {
    this.#runMs = average(this.#runMs, ms);
  }

  observeClaim(ms: number): void {
    this.#claimMs = average(this.#claimMs, ms);
  }

  /** For when runs have turned out to be slower than they were. */
  forget(): void {
    this.#runMs = undefined;
  }

  /** How many runs to keep ready. Half of them last for two claims, so the next one arrives in time. */
  count(concurrency: number): number {
    if (this.#runMs === undefined || this.#runMs > SHORT_RUN_MS) return 0;
    const horizonMs = Math.min(Math.max(4 * (this.#claimMs ?? 0), LEAST_HORIZON_MS), MOST_HORIZON_MS);
    return Math.floor((concurrency * horizonMs) / Math.max(this.#runMs, 0.1));
  }
}
