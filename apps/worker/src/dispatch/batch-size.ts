// How many events one dispatch takes. Their stored size says little about the work: a small gzip body can take a long
// time to read, and each event makes a run for every handler. A batch that is too large times out, and would do so again
// on every try. So the size follows what the last batch really cost.

export const MAX_EVENTS = 1000;

/** Reading blocks the event loop, which also renews the worker's lease. */
const MAX_READ_MS = 250;

/** Far below the query timeout. */
const MAX_WRITE_MS = 2000;
const MAX_RUNS = 20_000;

/** The next batch aims below the limits, so that it does not have to be abandoned. */
const HEADROOM = 0.75;

export interface BatchCost {
  events: number;
  /** The most runs that these events can create. */
  runs: number;
  readMs: number;
  writeMs?: number;
}

/** The fraction of the nearest limit that a batch uses. It is 1 when the batch reaches a limit. */
const shareOfLimit = ({ runs, readMs, writeMs = 0 }: BatchCost) =>
  Math.max(runs / MAX_RUNS, readMs / MAX_READ_MS, writeMs / MAX_WRITE_MS);

/** A single event is never too costly, because it cannot be made smaller. */
export const isTooCostly = (cost: BatchCost) => cost.events > 1 && shareOfLimit(cost) > 1;

export class BatchSize {
  #events = MAX_EVENTS;

  get events(): number {
    return this.#events;
  }

  /**
   * Adjusts the size to a batch's cost. Only a costly batch lowers it, because a cheap one may simply have been small.
   */
  observe(cost: BatchCost): void {
    const share = shareOfLimit(cost);
    const affordable = Math.floor((cost.events * HEADROOM) / share);
    const size = share > HEADROOM ? affordable : Math.max(Math.min(affordable, 2 * this.#events), this.#events);
    this.#events = Math.min(Math.max(size, 1), MAX_EVENTS);
  }

  /** Call this after any failure, because a timeout can look like a lost connection. */
  shrink(): void {
    this.#events = Math.ceil(this.#events / 4);
  }
}
