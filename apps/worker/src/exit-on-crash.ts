import { exitOnCrash, type Log } from "@hookwell/service";
import { isAboutEndedTransaction, reportToOwningRun } from "@hookwell/tx";

/** An uncaught error that only concerns one run's transaction is no reason to end the other runs. */
export function exitOnWorkerCrash(log: Log): void {
  exitOnCrash(log, (error) => {
    if (reportToOwningRun(error)) return true;
    if (!isAboutEndedTransaction(error)) return false;
    log.error({ error }, "a database client lost its connection, or was used after its transaction ended");
    return true;
  });
}
