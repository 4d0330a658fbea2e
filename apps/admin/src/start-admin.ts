import { isSetupError, SetupError } from "@hookwell/core";
import { checkDatabase, closeDatabase, openDatabase, readHandlerBacklogs, readSourceBacklogs } from "@hookwell/db";
import { eventsQueueName, handlerQueueName, Queues } from "@hookwell/queue";
import {
  addBacklogGauges,
  createRegistry,
  type Health,
  type Listener,
  listen,
  listenForOps,
  oneAtATime,
  type Service,
  type ServiceOptions,
  settlesWithin,
  setUpOrKeepTrying,
  warnSparingly,
} from "@hookwell/service";
import { createAccess } from "./access/access.tsx";
import { Passes } from "./access/passes.ts";
import { createApp } from "./app.ts";
import { createBoard } from "./bull-board.ts";
import { createOperations } from "./operations/index.ts";

export interface AdminOptions extends ServiceOptions {
  port: number;
  token: string;
}

export interface Admin extends Service {
  url: string;
  /** Signs a browser in. What does so is in the fragment, which no server or proxy sees, and is not the token. */
  signInUrl: string;
}

export async function startAdmin(options: AdminOptions): Promise<Admin> {
  const { config, directory, databaseUrl, log, token, port, opsPort, host = "127.0.0.1" } = options;
  if (!/^[ -~]+$/.test(token)) {
    throw new SetupError("HOOKWELL_ADMIN_TOKEN must be one line of ASCII, such as `openssl rand -hex 32` prints.");
  }
  if (token.length < 16) log.warn("HOOKWELL_ADMIN_TOKEN is short enough to guess; use `openssl rand -hex 32`");
  const sources = config.sources.map((source) => source.name);
  const stopping = new AbortController();
  const { signal } = stopping;

  // Apart, so that a slow search never fails a probe.
  const sql = openDatabase(databaseUrl, { name: "admin", connections: 6, timeoutSeconds: 20 });
  const probes = openDatabase(databaseUrl, { name: "admin-probes", connections: 2, timeoutSeconds: 3 });
  const queues = new Queues(options.queue, warnSparingly(log, "the queue is unreachable"));
  const operations = createOperations({ sql, queues, config, directory, log });

  const registry = createRegistry(options);
  addBacklogGauges(registry, {
    sources,
    readHandlers: () => readHandlerBacklogs(probes),
    readSources: () => readSourceBacklogs(probes),
  });

  const probe = oneAtATime(() => checkDatabase(probes));
  const health: Health = {
    async readiness() {
      if (signal.aborted) return "Admin is stopping.";
      return probe().then(
        () => undefined,
        (error) => (isSetupError(error) ? error.message : "Postgres is unreachable."),
      );
    },
  };

  async function readQueueNames(): Promise<string[]> {
    const handlers = await readHandlerBacklogs(sql);
    return [...sources.map(eventsQueueName), ...handlers.map(({ handler }) => handlerQueueName(handler))];
  }

  const listeners: (Listener | undefined)[] = [];

  async function stop(): Promise<void> {
    stopping.abort();
    const [main, ops] = listeners;
    await main?.close(config.shutdownMs * 0.7);
    await settlesWithin(config.shutdownMs * 0.2, operations.close());
    await Promise.all([ops?.close(0), queues.close(), closeDatabase(sql), closeDatabase(probes)]);
  }

  try {
    await queues.tried();
    const onError = warnSparingly(log, "Postgres is unreachable");
    const { failed } = await setUpOrKeepTrying({ signal, onError }, async () => {
      await checkDatabase(sql);
      if (options.queue.backend === "postgres") await queues.ping();
    });
    const passes = new Passes(token);
    const app = createApp({
      health,
      operations,
      sources,
      log,
      access: createAccess(token, passes, log),
      board: createBoard(queues, readQueueNames),
    });
    const main = await listen(app.fetch, { port, host });
    listeners.push(main);
    const ops = await listenForOps({ opsPort, host }, health, registry);
    listeners.push(ops);
    log.info({ url: main.url, opsUrl: ops?.url }, "admin is listening");
    const signInUrl = `${main.url}/sign-in#${passes.issue("link")}`;
    return { url: main.url, signInUrl, opsUrl: ops?.url, failed, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
