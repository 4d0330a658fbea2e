import type { Log } from "@hookwell/service";

/** Ends the process on an uncaught error as Node would, but without printing its message, which may quote a payload. */
export function exitOnCrash(log: Log): void {
  process.on("uncaughtException", (error) => {
    log.fatal({ error: error instanceof Error ? error : typeof error }, "uncaught error; exiting");
    process.exit(1);
  });
}
