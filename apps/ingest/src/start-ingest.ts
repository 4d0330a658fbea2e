import { isSetupError } from "@hookwell/core";
import { checkDatabase, closeDatabase, openDatabase } from "@hookwell/db";
import { Queues } from "@hookwell/queue";
import {
  createRegistry,
  type Health,
  type Listener,
  listen,
  listenForOps,
  loop,
  oneAtATime,
  type Service,
  type ServiceOptions,
  settlesWithin,
  setUpOrKeepTrying,
  warnSparingly,
} from "@hookwell/service";
import { Counter, Gauge } from "prom-client";
import type { Outcome } from "./accept.ts";
import { createApp } from "./app.ts";
import { COMMIT_DEADLINE_MS, createCommits } from "./commits.ts";
import { openEndpoints, refreshEndpoints } from "./endpoints.ts";
import { BodyBudget } from "./read-body.ts";
import { RejectionKeeper } from "./rejection-keeper.ts";
import { retryRejections } from "./retry-rejections.ts";
import { Tally } from "./tally.ts";

export interface IngestOptions extends ServiceOptions {
  port: number;
  onOutcome?(source: string, outcome: Outcome): void;
}

export interface Ingest extends Service {
  url: string;
}

export async function startIngest(options: IngestOptions): Promise<Ingest> {
  const { config, directory, databaseUrl, log } = options;
  const endpoints = openEndpoints(config.sources, directory);
  const sources = [...endpoints.keys()];
  const stopping = new AbortController();
  const { signal } = stopping;

  // Apart, so that no chore ever stands in a delivery's way.
  const timeoutSeconds = COMMIT_DEADLINE_MS / 1000;
  const sql = openDatabase(databaseUrl, { name: "ingest", connections: 3, timeoutSeconds });
  const chores = openDatabase(databaseUrl, { name: "ingest-chores", connections: 2, timeoutSeconds });
  const queues = new Queues(options.queue, warnSparingly(log, "the queue is unreachable"));
  const onError = warnSparingly(log, "Postgres is unreachable");

  const registry = createRegistry(options);
  const budget = new BodyBudget();
  const enqueueFailures = new Counter({
    name: "hookwell_enqueue_failures_total",
    help: "Commits whose job could not be added. The sweep finds their events.",
    registers: [registry],
  });
  new Gauge({
    name: "hookwell_body_bytes_in_flight",
    help: "Body bytes between arrival and commit.",
    registers: [registry],
    collect() {
      this.set(budget.used);
    },
  });
  const tally = new Tally(registry, sources);
  const rejections = new RejectionKeeper();
  const commits = createCommits(sql, queues, log, () => enqueueFailures.inc());

  const probe = oneAtATime(() => checkDatabase(chores));
  const health: Health = {
    async readiness() {
      if (signal.aborted) return "Ingest is stopping.";
      return probe().then(
        () => undefined,
        (error) => (isSetupError(error) ? error.message : "Postgres is unreachable."),
      );
    },
  };

  const warnSecret = warnSparingly(log, "a secret file is missing, empty or malformed; its last value stays in use");
  const refreshSecrets = () => refreshEndpoints(endpoints.values(), directory, warnSecret);
  const flush = () => Promise.all([tally.flush(chores), rejections.flush(chores, log)]);

  async function setUp(): Promise<void> {
    await checkDatabase(sql);
    // A wrong Redis password is only logged: ingest can do its job without Redis.
    if (options.queue.backend === "postgres") await queues.checkSettings();
    await tally.recall(chores, sources);
  }

  const listeners: (Listener | undefined)[] = [];
  const loops: Promise<void>[] = [];

  async function stop(): Promise<void> {
    stopping.abort();
    const [main, ops] = listeners;
    await main?.close(config.shutdownMs * 0.7);
    const lastWrites = Promise.all([commits.followedUp(), Promise.all(loops).then(flush)]);
    await settlesWithin(Math.min(config.shutdownMs * 0.1, 2000), lastWrites);
    await Promise.all([ops?.close(0), queues.close(), closeDatabase(sql), closeDatabase(chores)]);
  }

  try {
    await queues.tried();
    const { failed } = await setUpOrKeepTrying({ signal, onError }, setUp);
    const app = createApp({
      endpoints,
      budget,
      commits,
      rejections,
      tally,
      health,
      stopping: signal,
      onOutcome: options.onOutcome,
      onError: warnSparingly(log, "a provider failed on a delivery, which gets 503"),
    });
    const main = await listen(app.fetch, options, { drainsRequests: true });
    listeners.push(main);
    const ops = await listenForOps(options, health, registry);
    listeners.push(ops);

    loops.push(
      loop({ everyMs: 500, signal, onError }, async () => refreshSecrets()),
      loop({ everyMs: 500, signal, onError }, flush),
      loop({ everyMs: 1000, signal, onError }, () =>
        retryRejections({ sql: chores, commits, endpoints, refreshSecrets }),
      ),
    );
    log.info({ url: main.url, opsUrl: ops?.url, sources }, "ingest is listening");
    return { url: main.url, opsUrl: ops?.url, failed, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
