import type { Servers } from "./environment.ts";
import { Lifecycle } from "./lifecycle.ts";
import type { Project } from "./load-config.ts";
import type { Log } from "./log.ts";

/** The options that ingest, worker and admin have in common. */
export interface ServiceOptions extends Project, Servers {
  log: Log;
  host?: string;
  opsPort?: number;
}

/** Resolves at the first SIGTERM or SIGINT. Later ones are ignored, since npm and a terminal each send their own. */
export function untilSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => resolve());
  });
}

/** Runs parts as the whole process: until a signal, and then until they have stopped. */
export async function serveUntilSignal(startParts: (lifecycle: Lifecycle) => Promise<void>): Promise<void> {
  const signalled = untilSignal();
  const lifecycle = new Lifecycle();
  await lifecycle.start(startParts);
  await Promise.race([signalled, lifecycle.failed]).finally(() => lifecycle.stop());
}
