import { closeDatabase } from "@hookwell/db";
import { DrainCall, type DrainOptions, type DrainResult, type Lifecycle, type ServiceOptions } from "@hookwell/service";
import { openAlertRounds } from "./alert-rounds.ts";
import { openDrains } from "./drains.ts";
import { checkDrainOptions } from "./options.ts";
import { openSharedPool } from "./shared-pool.ts";

/** One drain, for a process that ends after it. */
export async function drainOnce(
  lifecycle: Lifecycle,
  options: ServiceOptions,
  given: DrainOptions,
): Promise<DrainResult> {
  const { maxMs, only } = checkDrainOptions(given);
  const { config, databaseUrl } = options;
  const sql = openSharedPool(databaseUrl);
  lifecycle.afterStop(() => closeDatabase(sql));
  const alerts = config.alerts && openAlertRounds(lifecycle, config.alerts, options, sql);
  const drains = await openDrains(lifecycle, { ...options, sql, alerts });
  return drains.drain(new DrainCall(maxMs), only);
}
