import type { AnyHandler } from "@hookwell/core";
import type { DrainCall } from "@hookwell/service";
import type { RunReport } from "../run/outcomes.ts";

/** So that one slow run is forgotten after some dozens of quick ones. */
const DECAY = 0.95;
const MARGIN = 1.5;

/**
 * Judges by a handler's recent runs whether a call has time for another. A run that has to be released wastes its work,
 * and repeats its calls to other services.
 */
export class RunTimes {
  readonly #longestMs = new Map<string, number>();

  observe({ handler, durationMs }: RunReport): void {
    if (durationMs === undefined) return;
    this.#longestMs.set(handler, Math.max(durationMs, (this.#longestMs.get(handler) ?? 0) * DECAY));
  }

  /** Any run may start in the first half of a call, or a slow handler might never get the chance to finish. */
  fits({ name, timeoutMs }: AnyHandler, { startedAt, stopAt }: DrainCall): boolean {
    const expectedMs = (this.#longestMs.get(name) ?? timeoutMs) * MARGIN;
    return performance.now() + Math.min(expectedMs, (stopAt - startedAt) / 2) < stopAt;
  }
}
