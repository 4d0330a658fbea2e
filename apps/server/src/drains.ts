// Everything that a process does by itself where one keeps running, and that drains must do where none does.

import { type Database, type Duty, hasRetryRequests } from "@hookwell/db";
import type { DrainCall, Lifecycle, ServiceOptions } from "@hookwell/service";
import { openDrainer } from "@hookwell/worker";
import type { AlertRounds } from "./alert-rounds.ts";

export interface DrainsOptions extends ServiceOptions {
  /** See `openSharedPool`. */
  sql: Database;
  alerts: AlertRounds | undefined;
  /** Left out where ingest is another process, which retries its own. */
  retryRejections?(): Promise<unknown>;
}

export async function openDrains(lifecycle: Lifecycle, { alerts, retryRejections, ...options }: DrainsOptions) {
  const sources = options.config.sources.map(({ name }) => name);
  const first: Duty[] = retryRejections
    ? [{ everyMs: 0, isDue: () => hasRetryRequests(sources), runOnce: retryRejections }]
    : [];
  const drainer = await openDrainer(lifecycle, {
    ...options,
    others: { first, last: (stopping) => (alerts ? [alerts.dutyUntil(stopping)] : []) },
  });

  return {
    handlers: drainer.handlers,
    async drain(call: DrainCall, only: readonly string[] | undefined) {
      drainer.start(call, only).catch((error) => call.fail(error));
      return call.result.catch(async (error) => {
        // The cause is usually that Postgres is down, which no duty could then report.
        await alerts?.watchFor(call.stopAt - performance.now());
        throw error;
      });
    },
  };
}
