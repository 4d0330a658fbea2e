import { isSetupError } from "@hookwell/core";
import type { Servers } from "./environment.ts";
import type { Project } from "./load-config.ts";
import type { Log } from "./log.ts";
import { type LoopOptions, retryUntilSuccess } from "./loop.ts";

/** The options that ingest, worker and admin have in common. */
export interface ServiceOptions extends Project, Servers {
  log: Log;
  host?: string;
  opsPort?: number;
}

export interface Service {
  opsUrl: string | undefined;
  /** Rejects with a SetupError that is found after start-up, for example because Postgres was unreachable at first. */
  failed: Promise<never>;
  /** Fails readiness, stops intake, and finishes or hands back its work within `shutdownMs`. */
  stop(): Promise<void>;
}

/** Resolves at the first SIGTERM or SIGINT. Later ones are ignored, since npm and a terminal each send their own. */
export function untilSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => resolve());
  });
}

/** Runs a service as the whole process: until a signal, and then until it has stopped. */
export async function serveUntilSignal(start: () => Promise<Service>): Promise<void> {
  const signalled = untilSignal();
  const service = await start();
  try {
    await Promise.race([signalled, service.failed]);
  } finally {
    await service.stop();
  }
}

/**
 * Runs the set-up, and throws if it fails with a SetupError. After any other failure, such as an unreachable server,
 * the service starts anyway and the set-up is retried in the background.
 */
export async function setUpOrKeepTrying(
  options: Omit<LoopOptions, "everyMs">,
  setUp: () => Promise<void>,
): Promise<Pick<Service, "failed">> {
  const isDone = await setUp().then(
    () => true,
    (error) => (isSetupError(error) ? Promise.reject(error) : false),
  );
  const failed = new Promise<never>((_, reject) => {
    if (!isDone) retryUntilSuccess(options, setUp).catch((error) => options.signal.aborted || reject(error));
  });
  failed.catch(() => {});
  return { failed };
}
