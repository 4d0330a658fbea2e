import { loggable } from "./errors.ts";
import type { Log } from "./log.ts";

/** Ends the process on an uncaught error as Node would, but without printing its message, which may quote a payload. */
export function exitOnCrash(log: Log, survives: (error: unknown) => boolean = () => false): void {
  process.on("uncaughtException", (error) => {
    if (survives(error)) return;
    log.fatal({ error: loggable(error) }, "uncaught error; exiting");
    process.exit(1);
  });
}
