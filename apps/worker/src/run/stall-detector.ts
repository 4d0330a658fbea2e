import type { AnyHandler } from "@hookwell/core";
import { longestAttemptMs, type StartAttempt } from "./outcomes.ts";

/** Detects an attempt that continues long after its timeout. It would hold its slot until the worker restarts. */
export class StallDetector {
  readonly #graceMs: number;
  readonly #attempts = new Set<{ handler: AnyHandler; startedAt: number }>();

  constructor(graceMs: number) {
    this.#graceMs = graceMs;
  }

  watch(start: StartAttempt): StartAttempt {
    return (handler, runs) => {
      const watched = { handler, startedAt: performance.now() };
      const attempt = start(handler, runs);
      const forget = () => this.#attempts.delete(watched);
      this.#attempts.add(watched);
      attempt.result.then(forget, forget);
      return attempt;
    };
  }

  problem(): string | undefined {
    for (const { handler, startedAt } of this.#attempts) {
      const overdueMs = performance.now() - startedAt - longestAttemptMs(handler);
      if (overdueMs > this.#graceMs) {
        return `An attempt of "${handler.name}" has not ended, ${Math.round(overdueMs / 1000)} s after its timeout.`;
      }
    }
    return undefined;
  }
}
