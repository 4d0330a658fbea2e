import type { Log } from "@hookwell/service";
import { isAboutEndedTransaction, reportToOwningRun } from "@hookwell/tx";

/**
 * Ends the process on an uncaught error as Node would, but without printing its message, which may quote a payload.
 * An error that only concerns one run's transaction is no reason to end the other runs.
 */
export function exitOnCrash(log: Log): void {
  process.on("uncaughtException", (error) => {
    if (reportToOwningRun(error)) return;
    if (isAboutEndedTransaction(error)) {
      return log.error({ error }, "a database client lost its connection, or was used after its transaction ended");
    }
    log.fatal({ error: error instanceof Error ? error : typeof error }, "uncaught error; exiting");
    process.exit(1);
  });
}
