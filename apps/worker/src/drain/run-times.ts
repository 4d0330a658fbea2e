// A run that has to be released wastes its work, and repeats its calls to other services. A step of a job cannot be
// released at all. So a drain judges by earlier ones whether it has time for another.
import type { AnyHandler } from "@hookwell/core";
import type { DrainCall } from "@hookwell/service";
import type { RunReport } from "../run/outcomes.ts";

/** So that one slow run is forgotten after some dozens of quick ones. */
const DECAY = 0.95;
const MARGIN = 1.5;

/** Anything may start in the first half of a call, or slow work might never get the chance to finish. */
export const fitsInCall = (expectedMs: number, { startedAt, stopAt }: DrainCall): boolean =>
  performance.now() + Math.min(expectedMs * MARGIN, (stopAt - startedAt) / 2) < stopAt;

export class RunTimes {
  readonly #longestMs = new Map<string, number>();

  observe({ handler, durationMs }: RunReport): void {
    if (durationMs === undefined) return;
    this.#longestMs.set(handler, Math.max(durationMs, (this.#longestMs.get(handler) ?? 0) * DECAY));
  }

  expectedMs({ name, timeoutMs }: AnyHandler): number {
    return this.#longestMs.get(name) ?? timeoutMs;
  }
}
