import { type AlertOptions, drainGapMs } from "@hookwell/core";
import { type Database, readWorkerStatus } from "@hookwell/db";

const CHECK_EVERY_MS = 5000;

/**
 * Returns a function to call for each delivery. If the drains have stopped, deliveries are all that still runs, so they
 * must send the alerts. Until then, this costs one query and loads no code.
 */
export function watchDrains(sql: Database, alerts: AlertOptions, sendAlerts: () => Promise<unknown>): () => void {
  let checkedAtMs = 0;
  return () => {
    if (Date.now() - checkedAtMs < CHECK_EVERY_MS) return;
    checkedAtMs = Date.now();
    // The delivery's own write logs a failure of Postgres.
    readWorkerStatus(sql, drainGapMs(alerts))
      .then(({ working }) => working === 0 && sendAlerts())
      .catch(() => {});
  };
}
