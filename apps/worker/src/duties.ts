// The background work of a worker, which a drain also does when it is due.
import { catchUpLoops } from "@hookwell/catch-up";
import { DAY_MS, type Source } from "@hookwell/core";
import {
  type Duty,
  endFrozenSessions,
  fillObjects,
  HAS_EXPIRED_CLAIMS,
  hasFrozenSessions,
  hasUnfilledObjects,
} from "@hookwell/db";
import { reencryptionLoop } from "@hookwell/encryption";
import { refreshLoops } from "@hookwell/refresh";
import { pruneIntervalMs, pruningLoop, recordRetentions } from "@hookwell/retention";
import type { Registry } from "prom-client";
import { expireClaims } from "./maintenance/expire-claims.ts";
import { runMovingLoop } from "./maintenance/move-runs.ts";
import type { OpenWorker } from "./open-worker.ts";
import { commitsElsewhere } from "./run/handler-databases.ts";

/** How often claims are checked for expiry, and unsettled runs are settled. */
export const recoveryIntervalMs = (leaseMs: number) => Math.min(leaseMs / 2, 1000);

/** Without these, some events could not be dispatched, or some runs could not start. */
export function pipelineDuties(worker: OpenWorker, stopping: AbortSignal): Duty[] {
  const { config, sql, queues, keyring, sources, readings, lease, leaseMs, tally, log } = worker;
  return [
    { everyMs: 1000, isDue: () => readings.needsFollowing, runOnce: () => readings.follow() },
    {
      everyMs: 5000,
      isDue: () => hasFrozenSessions(config.leaseMs),
      runOnce: () => endFrozenSessions(sql, config.leaseMs),
    },
    runMovingLoop(sql, queues, { keyring, sources }, log, stopping),
    {
      everyMs: recoveryIntervalMs(leaseMs),
      isDue: () => HAS_EXPIRED_CLAIMS,
      runOnce: () => expireClaims(sql, lease, queues, tally, log),
    },
  ];
}

interface FeatureParts {
  stopping: AbortSignal;
  registry: Registry;
  /** The sources whose `objects` option has changed. */
  unfilled: readonly Source[];
  refreshes?: boolean;
}

export function featureDuties(
  worker: OpenWorker,
  { stopping, registry, unfilled, refreshes = true }: FeatureParts,
): Duty[] {
  const { config, sql, queues, keyring, sources, handlers, databases, retentions, reporter, log } = worker;
  const parts = { ...worker, stopping, registry, report: reporter.dispatched };
  const duties: Duty[] = [
    ...catchUpLoops(config, registry, parts),
    ...refreshLoops(refreshes ? sources : [], parts),
    {
      everyMs: 60_000,
      turn: { name: "record-retentions", restMs: DAY_MS / 24 },
      runOnce: () => Promise.all([recordRetentions(sql, retentions), queues.keepKeys()]),
    },
    pruningLoop(config, sql, log, stopping),
    ...unfilled.map((source) => ({
      everyMs: 60_000,
      isDue: () => hasUnfilledObjects(source),
      runOnce: () => fillObjects(sql, keyring, source),
    })),
  ];
  if (handlers.some(commitsElsewhere)) {
    const turn = { name: "prune-receipts" };
    duties.push({ everyMs: pruneIntervalMs(config), turn, runOnce: () => databases.pruneReceipts() });
  }
  if (config.encryption) duties.push(reencryptionLoop(sql, keyring, log, stopping));
  return duties;
}
