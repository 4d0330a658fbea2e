// Alerts in a process that may be frozen at any time, and so cannot watch in a loop.
import { CHECK_EVERY_MS, openAlerts } from "@hookwell/alerts";
import type { AlertOptions } from "@hookwell/core";
import type { Database, Duty } from "@hookwell/db";
import { type Lifecycle, NO_QUEUE, type ServiceOptions, settlesWithin, withDeadline } from "@hookwell/service";

/** Enough to check, and to wait for a slow destination. */
const ROUND_MS = 10_000;

export type AlertRounds = ReturnType<typeof openAlertRounds>;

export function openAlertRounds(lifecycle: Lifecycle, given: AlertOptions, options: ServiceOptions, sql: Database) {
  const alerts = openAlerts(given, { ...options, queue: NO_QUEUE, sharedSql: sql });
  lifecycle.onStop(() => alerts.close());
  const watchFor = (ms = ROUND_MS) => settlesWithin(ms, withDeadline(ms, lifecycle.stopping, alerts.watchOnce));

  return {
    watchFor,
    dutyUntil: (stopping: AbortSignal): Duty => ({
      everyMs: CHECK_EVERY_MS,
      turn: { name: "alerts" },
      runOnce: () => alerts.watchOnce(stopping),
    }),
  };
}
