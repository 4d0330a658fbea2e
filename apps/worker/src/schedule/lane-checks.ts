// Wakes lanes only if they have a due run. Most handlers have no background runs most of the time, and a claim after each
// wake-up would double their statements. A check is one index lookup, and all of a worker's lanes share its statement.
import { findLanesWithWork } from "@hookwell/db";
import { pause } from "@hookwell/service";
import type { Lane, LaneParts } from "./lane.ts";

/** Long enough for the live run that came with the wake-up to start first. It also bounds the statements a second. */
const GATHER_MS = 50;

type CheckParts = Pick<LaneParts, "sql" | "stopping" | "onError">;

export class LaneChecks {
  readonly #parts: CheckParts;
  #next: { lanes: Set<Lane>; ended: Promise<void> } | undefined;

  constructor(parts: CheckParts) {
    this.#parts = parts;
  }

  async checkNow(lanes: readonly Lane[]): Promise<void> {
    if (lanes.length > 0) for (const lane of await findLanesWithWork(this.#parts.sql, lanes)) lane.wake();
  }

  /** Calls that share a check get the same promise. It never rejects, because the poll makes up for a failed check. */
  checkSoon(lane: Lane): Promise<void> {
    const { stopping, onError } = this.#parts;
    if (!this.#next) {
      const lanes = new Set<Lane>();
      const ended = pause(GATHER_MS, stopping).then(async () => {
        this.#next = undefined;
        if (!stopping.aborted) await this.checkNow([...lanes]).catch(onError);
      });
      this.#next = { lanes, ended };
    }
    this.#next.lanes.add(lane);
    return this.#next.ended;
  }
}
