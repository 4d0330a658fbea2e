import { LATE_USE } from "@hookwell/db";
import { keepFromEndingProcess } from "./stray-errors.ts";

/**
 * Watches for work that a handler did not await: a query that it sends after it has returned, or a failure that nobody
 * handles. Before the commit, either one fails the attempt. After the commit, a late query can only be reported.
 */
export class UnawaitedWork {
  /** True once the handler may no longer send queries. */
  closed = false;
  #error: Error | undefined;
  #report: ((error: Error) => void) | undefined;

  /** Returns the error with which a late query must reject. */
  refuseLateQuery(): Error {
    const error = keepFromEndingProcess(new Error(LATE_USE));
    if (!this.#error) this.#report?.(error);
    this.#error ??= error;
    return error;
  }

  /** Returns the error, for a query to reject with. If nobody handles that rejection, the attempt fails. */
  watch<Thrown>(error: Thrown): Thrown {
    return keepFromEndingProcess(error, (unhandled) => {
      this.#error ??= unhandled;
    });
  }

  throwIfSeen(): void {
    if (this.#error) throw this.#error;
  }

  /** Call this after the commit. `report` is called at most once. */
  reportTo(report: (error: Error) => void): void {
    if (this.#error) report(this.#error);
    else this.#report = report;
  }
}
