// Chooses each attempt's transaction: Hookwell's own `tx`, or one on the app's client if the handler has a `database`.

import { type AppDatabase, type Handler, RetryLaterError } from "@hookwell/core";
import type { ClaimedRun, Database, Keyring } from "@hookwell/db";
import { recordLateUse } from "@hookwell/db";
import type { Log } from "@hookwell/service";
import {
  AppTransaction,
  type AttemptSignal,
  checkAppDatabase,
  type HandlerPool,
  type HandlerTransaction,
  RunTransaction,
} from "@hookwell/tx";
import type { PoolShares } from "./pool-shares.ts";

export interface TransactionTools {
  sql: Database;
  keyring: Keyring;
  pool: HandlerPool;
  shares: PoolShares;
  log: Log;
}

export function createTransaction(
  { sql, pool, shares, log }: TransactionTools,
  handler: Handler,
  runs: readonly ClaimedRun[],
  signal: AttemptSignal,
): HandlerTransaction {
  function onLateUse(error: Error, wroteNothing: boolean): void {
    const runIds = runs.map((run) => run.runId);
    log.error({ handler: handler.name, runId: runIds[0], error }, "a handler used tx after its run was done");
    recordLateUse(sql, runIds, wroteNothing).catch((error) => log.warn({ error }, "could not note that on the run"));
  }
  const { token } = runs[0] as ClaimedRun;
  const { timeoutMs, database } = handler;
  if (database) return new AppTransaction(database, { token, timeoutMs, signal, onLateUse });
  const admit = () => shares.admit(handler.name, signal);
  return new RunTransaction(pool, { token, timeoutMs, signal, onLateUse, admit });
}

/** The error to record for a failed attempt. If `tx` got no connection, the run waits and uses no attempt. */
export function failureCause({ unavailable }: HandlerTransaction, thrown: unknown): unknown {
  if (unavailable === undefined) return thrown;
  return new RetryLaterError({
    message: "No database connection was available for tx. This does not count as an attempt.",
    // The delay is random, so that runs which waited together do not all retry at the same moment.
    delayMs: Math.round(1000 + Math.random() * 2000),
    countAttempt: false,
    cause: unavailable,
  });
}

/** Stops start-up if a handler's own client reaches another database, or if Postgres refuses its settings. */
export async function checkAppDatabases(sql: Database, handlers: readonly Handler[], log: Log): Promise<void> {
  const checked = new Set<AppDatabase>();
  for (const { name, database } of handlers) {
    if (!database || checked.has(database)) continue;
    checked.add(database);
    const { refusesLateQueries } = await checkAppDatabase(sql, database, name);
    if (refusesLateQueries) continue;
    log.warn(
      { handler: name },
      "this handler's database client still runs queries after their transaction has ended, so a handler that " +
        "outlives its timeout can write twice; upgrade the client, or make its tx refuse them",
    );
  }
}
