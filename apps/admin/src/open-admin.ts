import { addFindingsGauge } from "@hookwell/checks";
import { SHARED_TOKEN_NAME } from "@hookwell/core";
import {
  announceAdmin,
  checkDatabase,
  checkFormat,
  closeDatabase,
  Keyring,
  openDatabase,
  readHandlerBacklogs,
  readScheduledCounts,
  readSourceBacklogs,
} from "@hookwell/db";
import { Queues } from "@hookwell/queue";
import {
  addBacklogGauges,
  type createRegistry,
  encryptionKeys,
  type Health,
  type Lifecycle,
  probeOfPostgres,
  type ServiceOptions,
  settlesWithin,
  warnSparingly,
} from "@hookwell/service";
import { Hono } from "hono";
import { createAccess } from "./access/access.ts";
import { Tokens } from "./access/tokens.ts";
import { createApp } from "./app.ts";
import { createBoard } from "./bull-board.ts";
import { queueLister } from "./bull-board-queues.ts";
import { type Problem, refuse } from "./console/parts/problem.tsx";
import type { AdminEnv } from "./env.ts";
import { createOperations } from "./operations/create-operations.ts";

export interface AdminOptions extends ServiceOptions {
  /** The shared token, whose holder is an operator. */
  token: string | undefined;
  /** Set unless admin shares its process with other parts. */
  hasOwnProcess?: boolean;
}

/** Admin with its connections open, and no port of its own. */
export interface OpenAdmin {
  fetch: Hono<AdminEnv>["fetch"];
  health: Health;
  addMetrics(registry: ReturnType<typeof createRegistry>): void;
  /** Undefined if there is no shared token. */
  issueSignInPass(): string | undefined;
}

const NO_QUEUE =
  "There is no queue, so Bull Board has no jobs to show. Events and runs wait in Postgres, and the Handlers page shows them.";

const explaining = (problem: Problem) => new Hono<AdminEnv>().all("*", (c) => refuse(c, problem));

/** Bull Board reads its pages from node_modules, which an app's bundler may have left out. The console needs no files. */
function boardOrExplanation(create: () => Hono<AdminEnv>): Hono<AdminEnv> {
  try {
    return create();
  } catch (error) {
    if (Object(error).code !== "MODULE_NOT_FOUND") throw error;
    const detail = "Bull Board's pages are not in this build. Add @bull-board/ui to the files that the app deploys.";
    return explaining({ status: 503, code: "unavailable", detail });
  }
}

export async function openAdmin(lifecycle: Lifecycle, options: AdminOptions): Promise<OpenAdmin> {
  const { config, directory, databaseUrl, log, token } = options;
  const tokens = new Tokens({ config, directory, log, token });
  const sources = config.sources.map((source) => source.name);
  const { stopping } = lifecycle;
  const onError = warnSparingly(log, "Postgres cannot be used");

  // There are two pools, so that a slow search never makes a health probe fail.
  const keyring = new Keyring(encryptionKeys(options));
  const sql = openDatabase(databaseUrl, { name: "admin", connections: 6, timeoutSeconds: 20 });
  const probes = openDatabase(databaseUrl, { name: "admin-probes", connections: 2, timeoutSeconds: 3 });
  const queues = new Queues(options.queue, warnSparingly(log, "the queue cannot be used"));
  const operations = createOperations({ sql, keyring, queues, config, directory, log, stopping });

  const addMetrics: OpenAdmin["addMetrics"] = (registry) => {
    addBacklogGauges(registry, {
      sources,
      readHandlers: () => readHandlerBacklogs(probes),
      readScheduled: () => readScheduledCounts(probes),
      readSources: () => readSourceBacklogs(probes),
    });
    addFindingsGauge(registry, { sql, config, log });
  };

  const probe = probeOfPostgres(() => checkDatabase(probes));
  const health: Health = { readiness: async () => (stopping.aborted ? "Admin is stopping." : probe()) };

  const withdrawKeys = announceAdmin(sql, keyring, onError, options);

  lifecycle.onStop(async () => {
    await lifecycle.drain(config.shutdownMs);
    await settlesWithin(config.shutdownMs * 0.2, operations.close().finally(withdrawKeys));
    await Promise.all([queues.close(), closeDatabase(sql), closeDatabase(probes)]);
  });

  await queues.waitForFirstAttempt();
  await lifecycle.setUpOrKeepTrying(async () => {
    await checkDatabase(sql);
    await checkFormat(sql, "admin");
    if (options.queue.backend === "postgres") await queues.ping();
    await queues.chooseKeys(sql);
  }, onError);
  const app = createApp({
    health,
    operations,
    sources: config.sources,
    log,
    access: createAccess({ config, tokens, sql: probes, log, stopping }),
    hasQueue: queues.exists,
    board: queues.exists
      ? boardOrExplanation(() => createBoard(queues, queueLister(sql, queues, sources)))
      : explaining({ status: 404, code: "not_found", detail: NO_QUEUE }),
  });
  const issueSignInPass = () => tokens.findByName(SHARED_TOKEN_NAME)?.passes.issue("link");
  return { fetch: app.fetch, health, addMetrics, issueSignInPass };
}
