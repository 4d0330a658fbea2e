// Counts the deliveries that got 503 because of a fault in one source's set-up, such as a tenant lookup that throws.
// They leave no event and no rejection, and Postgres is healthy, so nothing else would show that the vendor is being
// turned away. The heartbeat takes the counts to doctor and alerts.
import { FAULT_MEMORY_MS, type SourceFault } from "@hookwell/db";
import type { Outcome } from "./accept.ts";

export class SourceFaults {
  readonly #faults = new Map<string, SourceFault & { lastAtMs: number }>();

  note(source: string, outcome: Outcome, nowMs: number): void {
    // These two causes concern the whole process, and not one source.
    if (outcome.kind !== "unavailable" || outcome.cause === "not_stored" || outcome.cause === "full") return;
    const { cause } = outcome;
    const key = `${source} ${cause}`;
    const count = (this.#faults.get(key)?.count ?? 0) + 1;
    this.#faults.set(key, { source, cause, count, lastAtMs: nowMs });
  }

  /** Returns the current faults, and forgets those that have not happened again for FAULT_MEMORY_MS. */
  current(nowMs: number): SourceFault[] {
    for (const [key, { lastAtMs }] of this.#faults) {
      if (nowMs - lastAtMs > FAULT_MEMORY_MS) this.#faults.delete(key);
    }
    return [...this.#faults.values()].map(({ source, cause, count }) => ({ source, cause, count }));
  }
}
