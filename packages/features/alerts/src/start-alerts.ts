// Every process runs this beside its own work, on connections of its own, so any one of them can report that the others
// are gone. There are two watches. That of the pipeline keeps its ledger in Postgres. That of Postgres keeps its ledger
// in Redis where there is one, and works without any ledger if it must.
import { createHash } from "node:crypto";
import { checkPostgres, checkQueue, checkRunning } from "@hookwell/checks";
import { type AlertOptions, type Finding, isSetupError } from "@hookwell/core";
import { closeDatabase, type Database, openDatabase } from "@hookwell/db";
import { type Ledger, Queues } from "@hookwell/queue";
import { loop, type ServiceOptions, settlesWithin, warnSparingly } from "@hookwell/service";
import type { Destination } from "./destinations/destination.ts";
import { resolveDestinations } from "./destinations/resolve.ts";
import { postgresLedger } from "./postgres-ledger.ts";
import { SEND_DEADLINE_MS } from "./send.ts";
import { runWatch, type Watch, type WatchParts } from "./watch.ts";
import { WatchTurn } from "./watch-turn.ts";

export const CHECK_EVERY_MS = 5000;

export const PIPELINE_LEDGER = "pipeline";

export interface AlertsOptions extends ServiceOptions {
  now?(): number;
  /** A pool to use in place of its own two. The caller closes it. */
  sharedSql?: Database;
}

export interface Alerts {
  stop(): Promise<void>;
}

export interface OpenAlerts {
  /** Each checks and sends once. */
  rounds: (() => Promise<void>)[];
  /** For a process that may be frozen after it: one round of each, after which it holds nothing. */
  watchOnce(cutOff: AbortSignal): Promise<void>;
  /** `roundsEnded` gets time to finish a request, which the next process would otherwise repeat. */
  close(roundsEnded?: Promise<unknown>): Promise<void>;
  stopping: AbortSignal;
  onError(error: unknown): void;
}

/** The same in every process and without any server. It leaves out the credentials, which differ and change. */
function deploymentOf({ consoleUrl }: AlertOptions, databaseUrl: string): string {
  const place = consoleUrl ?? databaseUrl.replace(/^.*@|\?.*$/gs, "");
  return createHash("sha256").update(place).digest("hex").slice(0, 12);
}

/** Opens the connections, and starts no timer. */
export function openAlerts(alerts: AlertOptions, options: AlertsOptions): OpenAlerts {
  const { config, directory, databaseUrl, log, sharedSql, now = Date.now } = options;
  const stopping = new AbortController();
  // A separate pool is used for the outage check, so that a slow count of the backlog is not mistaken for an outage.
  const sql = sharedSql ?? openDatabase(databaseUrl, { name: "alerts", connections: 2, timeoutSeconds: 10 });
  const probes = sharedSql ?? openDatabase(databaseUrl, { name: "alerts-probes", connections: 1, timeoutSeconds: 5 });
  // The process's own connections already log every failure of Redis.
  const redis = options.queue.backend === "redis" ? new Queues(options.queue, () => {}) : undefined;

  async function checkEverythingElse(): Promise<Finding[]> {
    const queue = redis && (await checkQueue(redis));
    return [...(queue ? [queue] : []), ...(await checkRunning({ sql, config, log, queue }))];
  }

  // Another installation may use the same Redis, and must not take this one's turn to report its Postgres.
  const deployment = deploymentOf(alerts, databaseUrl);
  const ledgerOfOutages: Ledger = (claim) =>
    redis?.ledger?.({ ...claim, name: `${claim.name}-${deployment}` }) ?? postgresLedger(probes)(claim);
  const watches: Watch[] = [
    {
      turn: new WatchTurn({ name: PIPELINE_LEDGER, ledger: postgresLedger(sql), worksAlone: false }),
      check: checkEverythingElse,
    },
    {
      turn: new WatchTurn({ name: "postgres", ledger: ledgerOfOutages, worksAlone: true }),
      check: async () => (await checkPostgres(probes)).findings,
    },
  ];

  let lastComplaint: string | undefined;
  function findDestinations(): Destination[] {
    try {
      return resolveDestinations(alerts, directory);
    } catch (error) {
      if (!isSetupError(error)) throw error;
      // Not a reason to stop, because deliveries matter more than alerts, and another process may have the secret.
      if (error.message !== lastComplaint) log.warn({ remedy: error.message }, "this process cannot send alerts");
      lastComplaint = error.message;
      return [];
    }
  }

  const onCheckError = warnSparingly(log, "the checks for alerts failed, and will be tried again");
  const parts: WatchParts = {
    deployment,
    log,
    stopping: stopping.signal,
    now,
    onCheckError,
  };
  async function round(watch: Watch, ownParts = parts): Promise<void> {
    const destinations = findDestinations();
    if (destinations.length > 0) await runWatch(watch, destinations, ownParts);
  }
  const release = () => Promise.allSettled(watches.map(({ turn }) => turn.release()));

  let watching: Promise<void> | undefined;
  async function watchAndRelease(cutOff: AbortSignal): Promise<void> {
    const single = { ...parts, stopping: cutOff, isOnSchedule: true };
    await Promise.all(watches.map((watch) => round(watch, single).catch(onCheckError)));
    await release();
    watching = undefined;
  }

  async function close(roundsEnded?: Promise<unknown>): Promise<void> {
    stopping.abort();
    if (roundsEnded) await settlesWithin(Math.min(SEND_DEADLINE_MS, config.shutdownMs * 0.4), roundsEnded);
    await settlesWithin(Math.min(1000, config.shutdownMs * 0.2), release());
    await Promise.all([redis?.close(), ...(sharedSql ? [] : [sql, probes]).map(closeDatabase)]);
  }

  return {
    rounds: watches.map((watch) => () => round(watch)),
    watchOnce: (cutOff) => (watching ??= watchAndRelease(cutOff)),
    close,
    stopping: stopping.signal,
    onError: onCheckError,
  };
}

/**
 * Watches the deployment until it is stopped. Start it once in each process.
 *
 * @example
 * const alerts = config.alerts && startAlerts(config.alerts, options);
 */
export function startAlerts(alerts: AlertOptions, options: AlertsOptions): Alerts {
  const { rounds, close, stopping: signal, onError } = openAlerts(alerts, options);
  const loops = rounds.map((round) => loop({ everyMs: CHECK_EVERY_MS, signal, onError }, round));
  return { stop: () => close(Promise.all(loops)) };
}
