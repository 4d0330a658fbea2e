// Intake verifies, identifies, stores and enqueues deliveries. It knows nothing of sockets: a server hands it requests
// and writes its answers. It answers with success only after Postgres has committed the delivery.

import {
  checkCanStore,
  checkDatabase,
  closeDatabase,
  type Database,
  ensureSourcesRecorded,
  Keyring,
  openDatabase,
} from "@hookwell/db";
import { Queues } from "@hookwell/queue";
import {
  clockMs,
  encryptionKeys,
  type Health,
  type Lifecycle,
  type Log,
  probeOfPostgres,
  type ServiceOptions,
  settlesWithin,
  warnSparingly,
} from "@hookwell/service";
import type { Registry } from "prom-client";
import type { Outcome } from "./accept.ts";
import { createAnswerer } from "./answer.ts";
import { createReplyWriter } from "./before-reply.ts";
import { BodyBudget } from "./body-budget.ts";
import { COMMIT_DEADLINE_MS, createCommits } from "./commits.ts";
import { DuplicateCounts } from "./duplicate-counts.ts";
import { openEndpoints, refreshEndpoints, warnOfPastedSecrets } from "./endpoints.ts";
import { createEnqueuer } from "./enqueuer.ts";
import { createHeartbeat, HEARTBEAT_MS } from "./heartbeat.ts";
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
  /**
   * True inside an app, where the first delivery opens intake. Doctor then does not report a problem while it is not
   * running, and whatever a delivery leaves behind is written before its reply.
   */
  onDemand?: boolean;
  /** A pool to use in place of intake's own two. The caller closes it, after intake has stopped. */
  sharedSql?: Database;
  onOutcome?(source: string, outcome: Outcome): void;
}

export interface Intake {
  answer(request: IncomingRequest): Promise<Answer>;
  /** Verifies one batch of the rejections that an operator marked for retry. Returns whether there may be more. */
  retryRejections(): Promise<boolean>;
  health: Health;
  stopping: AbortSignal;
}

/** Deliveries can be stored without Redis, so start-up waits only this long for it. */
const REDIS_WAIT_MS = 500;

const REREAD_SECRETS_MS = 500;

/** Each warning names its source, and one source's warnings do not hide another's. */
function warnBySource(log: Log, sources: readonly string[], message: string) {
  const warners = new Map(sources.map((source) => [source, warnSparingly(log.child({ source }), message)]));
  const warnOther = warnSparingly(log, message);
  return (source: string, error: unknown) => (warners.get(source) ?? warnOther)(error);
}

/**
 * Throws a SetupError for a mistake in the config or the database. An unreachable server does not stop it, unless it is
 * mounted and has no queue. Such an intake does nothing between requests, so the next request must open it again.
 */
export async function openIntake(lifecycle: Lifecycle, options: IntakeOptions, registry?: Registry): Promise<Intake> {
  const { config, directory, databaseUrl, log, sharedSql, onDemand = false } = options;
  const endpoints = openEndpoints(config.sources, directory);
  for (const endpoint of endpoints.values()) warnOfPastedSecrets(endpoint, log);
  const sources = [...endpoints.keys()];
  const { stopping } = lifecycle;
  const budget = new BodyBudget();
  const tally = new Tally();
  const metrics = registry && (await import("./metrics.ts")).addMetrics(registry, sources, budget, tally);

  // There are two pools, so that maintenance never delays a delivery. In an app, a second would cost a cold start a login.
  const timeoutSeconds = COMMIT_DEADLINE_MS / 1000;
  const keyring = new Keyring(encryptionKeys(options));
  const sql = sharedSql ?? openDatabase(databaseUrl, { name: "ingest", connections: 3, timeoutSeconds });
  const maintenance =
    sharedSql ??
    (onDemand ? sql : openDatabase(databaseUrl, { name: "ingest-maintenance", connections: 2, timeoutSeconds }));
  const queues = new Queues(options.queue, warnSparingly(log, "the queue cannot be used"));
  const onError = warnSparingly(log, "Postgres cannot be used");

  openTenantCaches(endpoints.values(), { sql, maintenance }, log);
  const lastDeliveries = new LastDeliveries();
  const rejections = new RejectionKeeper();
  const duplicates = new DuplicateCounts();
  const versions = new VersionWatch();
  const faults = new SourceFaults();
  const heartbeat = createHeartbeat(maintenance, faults, { keyring, sources, onDemand });
  const commits = createCommits({
    sql,
    keyring,
    log,
    versions,
    duplicates,
    confirmFormat: heartbeat.confirmFormat,
    enqueue: createEnqueuer(queues, { gathers: !onDemand }),
    onEnqueueFailure: () => metrics?.countEnqueueFailure(),
  });

  const writeRejections = () => rejections.flush(maintenance, keyring, log);
  const countWrites = [tally, duplicates, lastDeliveries, versions].map(
    (part) => () => part.flush(maintenance, keyring),
  );
  const otherWrites = [...countWrites, heartbeat.beatIfDue];
  const replyWriter = onDemand ? createReplyWriter({ commits, writeRejections, otherWrites, onError }) : undefined;
  const flush = () => Promise.all([writeRejections, ...countWrites].map((write) => write()));

  const onLookupError = warnBySource(log, sources, "a delivery could not be verified, and gets 503");
  const answerNow = createAnswerer({
    endpoints,
    budget,
    commits,
    rejections,
    tally,
    lastDeliveries,
    faults,
    metrics,
    stopping,
    beforeReply: replyWriter?.beforeReply,
    onOutcome: options.onOutcome,
    onLookupError,
    onProviderError: warnBySource(log, sources, "a provider failed on a delivery, which gets 503"),
  });

  const warnSecret = warnSparingly(log, "a secret file is missing, empty or malformed; its last value stays in use");
  let secretsReadAtMs = clockMs();
  function refreshSecrets(): void {
    secretsReadAtMs = clockMs();
    refreshEndpoints(endpoints.values(), directory, warnSecret);
  }
  function answerWithFreshSecrets(request: IncomingRequest): Promise<Answer> {
    if (clockMs() - secretsReadAtMs >= REREAD_SECRETS_MS) refreshSecrets();
    return answerNow(request);
  }

  const probe = probeOfPostgres(() => checkCanStore(maintenance));
  const health: Health = { readiness: async () => (stopping.aborted ? "Ingest is stopping." : probe()) };
  let loopsEnded: Promise<unknown> = Promise.resolve();

  async function setUp(): Promise<void> {
    await checkDatabase(sql);
    // A wrong Redis password is only logged: intake can do its job without Redis.
    if (options.queue.backend === "postgres") await queues.checkSettings();
    await heartbeat.confirmFormat();
    await ensureSourcesRecorded(maintenance, config.sources);
    await settlesWithin(REDIS_WAIT_MS, queues.chooseKeys(maintenance).catch(onError));
    if (metrics) await tally.recall(maintenance, sources);
    await heartbeat.beat();
  }

  lifecycle.onStop(async () => {
    await lifecycle.drain(config.shutdownMs);
    const flushed = Promise.all([loopsEnded, new Promise(setImmediate)]).then(flush);
    const lastWrites = Promise.all([commits.followedUp(), flushed.finally(heartbeat.end)]);
    await settlesWithin(Math.min(config.shutdownMs * 0.1, 2000), lastWrites);
    await Promise.all([queues.close(), ...(sharedSql ? [] : [...new Set([sql, maintenance])]).map(closeDatabase)]);
  });

  const retryParts = { sql: maintenance, keyring, commits, endpoints, refreshSecrets, onLookupError };
  async function retry(): Promise<boolean> {
    const more = await retryRejections(retryParts);
    if (more && replyWriter) await commits.followedUp().then(replyWriter.writeAll);
    return more;
  }

  await queues.waitForFirstAttempt();
  if (onDemand && !queues.exists) await setUp();
  else {
    await lifecycle.setUpOrKeepTrying(setUp, onError);
    const loops = [
      { everyMs: REREAD_SECRETS_MS, runOnce: async () => refreshSecrets() },
      { everyMs: 500, runOnce: replyWriter?.writeAll ?? flush },
      { everyMs: 1000, runOnce: retry },
      // A mounted intake's writes include the heartbeat.
      ...(onDemand ? [] : [{ everyMs: HEARTBEAT_MS, runOnce: heartbeat.beat }]),
    ];
    loopsEnded = lifecycle.repeat(loops, onError);
  }
  return { answer: onDemand ? answerWithFreshSecrets : answerNow, retryRejections: retry, health, stopping };
}
