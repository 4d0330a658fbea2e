import type { Database } from "@hookwell/db";
import { keepFromEndingProcess } from "./stray-errors.ts";

const LATE_USE =
  "tx was used after its run ended, and that query was not sent. " +
  "Await every query inside run. For example, use for…of in place of forEach(async …).";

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

/**
 * Shows a late query on runs that are already done. If nothing was committed with them, they become dead, because a
 * replay repairs them. Otherwise they stay done, because a replay would repeat the writes that did commit.
 */
export async function recordLateUse(sql: Database, runIds: readonly string[], wroteNothing: boolean): Promise<void> {
  await sql`
    update hookwell_private.runs set error = ${LATE_USE}, state = ${wroteNothing ? "dead" : "done"}
    where id = any (${runIds}::bigint[]) and state = 'done'`;
}
