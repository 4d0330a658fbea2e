// Intake verifies, identifies, stores and enqueues deliveries. It knows nothing of sockets: a server hands it requests
// and writes its answers. It answers with success only after Postgres has committed the delivery.

import {
  checkCanStore,
  checkDatabase,
  checkFormat,
  closeDatabase,
  createPresence,
  type Database,
  Keyring,
  openDatabase,
  recordSources,
  refuseRenamedSources,
} from "@hookwell/db";
import { Queues } from "@hookwell/queue";
import {
  encryptionKeys,
  type Health,
  type Lifecycle,
  type Log,
  probeOfPostgres,
  type ServiceOptions,
  settlesWithin,
  warnSparingly,
} from "@hookwell/service";
import { Counter, Gauge, type Registry } from "prom-client";
import type { Outcome } from "./accept.ts";
import { createAnswerer } from "./answer.ts";
import { BodyBudget } from "./body-budget.ts";
import { COMMIT_DEADLINE_MS, createCommits } from "./commits.ts";
import { openEndpoints, refreshEndpoints, warnOfPastedSecrets } from "./endpoints.ts";

import type { IncomingRequest } from "./receive.ts";
import { RejectionKeeper } from "./rejection-keeper.ts";
import type { Answer } from "./replies.ts";
import { retryRejections } from "./retry-rejections.ts";
import { SourceFaults } from "./source-faults.ts";
import { Tally } from "./tally.ts";
import { LastDeliveries } from "./tenants/last-deliveries.ts";
import { openTenantCaches } from "./tenants/open-caches.ts";
import { VersionWatch } from "./version-watch.ts";

export interface IntakeOptions extends ServiceOptions {
  /** True if the first delivery opens intake. Doctor then does not report a problem while it is not running. */
  onDemand?: boolean;
  /** A pool to use in place of intake's own two. The caller closes it, after intake has stopped. */
  sharedSql?: Database;
  onOutcome?(source: string, outcome: Outcome): void;
}

export interface Intake {
  answer(request: IncomingRequest): Promise<Answer>;
  health: Health;
  stopping: AbortSignal;
}

/** Deliveries can be stored without Redis, so start-up waits only this long for it. */
const REDIS_WAIT_MS = 500;

/** The heartbeat tells doctor and alerts that this ingest is running. It may miss three before it counts as stopped. */
const HEARTBEAT_MS = 5000;

function addMetrics(registry: Registry, budget: BodyBudget): { enqueueFailures: Counter } {
  new Gauge({
    name: "hookwell_body_bytes_in_flight",
    help: "Body bytes between arrival and commit.",
    registers: [registry],
    collect() {
      this.set(budget.used);
    },
  });
  const enqueueFailures = new Counter({
    name: "hookwell_enqueue_failures_total",
    help: "Commits whose job could not be added. The sweep finds their events.",
    registers: [registry],
  });
  return { enqueueFailures };
}

/** Each warning names its source, and one source's warnings do not hide another's. */
function warnBySource(log: Log, sources: readonly string[], message: string) {
  const warners = new Map(sources.map((source) => [source, warnSparingly(log.child({ source }), message)]));
  const warnOther = warnSparingly(log, message);
  return (source: string, error: unknown) => (warners.get(source) ?? warnOther)(error);
}

/** Throws a SetupError for a mistake in the config or the database. An unreachable server does not stop it. */
export async function openIntake(lifecycle: Lifecycle, options: IntakeOptions, registry: Registry): Promise<Intake> {
  const { config, directory, databaseUrl, log, sharedSql, onDemand = false } = options;
  const endpoints = openEndpoints(config.sources, directory);
  for (const endpoint of endpoints.values()) warnOfPastedSecrets(endpoint, log);
  const sources = [...endpoints.keys()];
  const { stopping } = lifecycle;

  // There are two pools, so that maintenance never delays a delivery.
  const timeoutSeconds = COMMIT_DEADLINE_MS / 1000;
  const keyring = new Keyring(encryptionKeys(options));
  const sql = sharedSql ?? openDatabase(databaseUrl, { name: "ingest", connections: 3, timeoutSeconds });
  const maintenance =
    sharedSql ?? openDatabase(databaseUrl, { name: "ingest-maintenance", connections: 2, timeoutSeconds });
  const queues = new Queues(options.queue, warnSparingly(log, "the queue cannot be used"));
  const onError = warnSparingly(log, "Postgres cannot be used");

  openTenantCaches(endpoints.values(), { sql, maintenance }, log);
  const budget = new BodyBudget();
  const { enqueueFailures } = addMetrics(registry, budget);
  const tally = new Tally(registry, sources);
  const lastDeliveries = new LastDeliveries();
  const rejections = new RejectionKeeper();
  const versions = new VersionWatch();
  const commits = createCommits(sql, keyring, queues, log, { versions, onEnqueueFailure: () => enqueueFailures.inc() });
  const faults = new SourceFaults();
  const onLookupError = warnBySource(log, sources, "a delivery could not be verified, and gets 503");
  const answer = createAnswerer({
    endpoints,
    budget,
    commits,
    rejections,
    tally,
    lastDeliveries,
    faults,
    stopping,
    onOutcome: options.onOutcome,
    onLookupError,
    onProviderError: warnBySource(log, sources, "a provider failed on a delivery, which gets 503"),
  });

  const probe = probeOfPostgres(() => checkCanStore(maintenance));
  const health: Health = { readiness: async () => (stopping.aborted ? "Ingest is stopping." : probe()) };

  const warnSecret = warnSparingly(log, "a secret file is missing, empty or malformed; its last value stays in use");
  const refreshSecrets = () => refreshEndpoints(endpoints.values(), directory, warnSecret);
  const flush = () =>
    Promise.all([
      tally.flush(maintenance),
      lastDeliveries.flush(maintenance),
      rejections.flush(maintenance, keyring, log),
      versions.flush(maintenance, keyring),
    ]);
  const validMs = 4 * HEARTBEAT_MS;
  const presence = createPresence(maintenance, { role: "ingest", keyring, validMs, sources, onDemand });
  const beat = async () => presence.announce({ faults: faults.current(performance.now()) });
  let loopsEnded: Promise<unknown> = Promise.resolve();

  async function setUp(): Promise<void> {
    await checkDatabase(sql);
    // A wrong Redis password is only logged: intake can do its job without Redis.
    if (options.queue.backend === "postgres") await queues.checkSettings();
    await checkFormat(maintenance, "ingest");
    await refuseRenamedSources(maintenance, config.sources);
    await recordSources(maintenance, config.sources);
    await settlesWithin(REDIS_WAIT_MS, queues.chooseKeys(maintenance).catch(onError));
    await tally.recall(maintenance, sources);
    await beat();
  }

  lifecycle.onStop(async () => {
    await lifecycle.drain(config.shutdownMs);
    const lastWrites = Promise.all([commits.followedUp(), loopsEnded.then(flush).finally(presence.end)]);
    await settlesWithin(Math.min(config.shutdownMs * 0.1, 2000), lastWrites);
    await Promise.all([queues.close(), ...(sharedSql ? [] : [sql, maintenance]).map(closeDatabase)]);
  });

  await queues.waitForFirstAttempt();
  await lifecycle.setUpOrKeepTrying(setUp, onError);
  const retryParts = { sql: maintenance, keyring, commits, endpoints, refreshSecrets, onLookupError };
  const loops = [
    { everyMs: 500, runOnce: async () => refreshSecrets() },
    { everyMs: 500, runOnce: flush },
    { everyMs: HEARTBEAT_MS, runOnce: beat },
    { everyMs: 1000, runOnce: () => retryRejections(retryParts) },
  ];
  loopsEnded = lifecycle.repeat(loops, onError);
  return { answer, health, stopping };
}
