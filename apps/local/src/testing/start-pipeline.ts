import {
  type ConfigOptions,
  canAsk,
  defineConfig,
  loadHandlers,
  type Payload,
  SetupError,
  type Source,
} from "@hookwell/core";
import { closeDatabase, openDatabase } from "@hookwell/db";
import { startIngest } from "@hookwell/ingest";
import type { Hookwell } from "@hookwell/server";
import { createLog, Lifecycle } from "@hookwell/service";
import { type HandlerPool, openHandlerPool } from "@hookwell/tx";
import { startWorker } from "@hookwell/worker";
import { type SignOptions, signDelivery } from "../sign-delivery.ts";
import type { FetchCurrentStub } from "./call-tools.ts";
import { createDrain } from "./drain.ts";
import { createPipelineHookwell } from "./pipeline-hookwell.ts";
import { postDelivery } from "./post-delivery.ts";
import { findSource } from "./read-draft.ts";
import { notePipelineDatabase } from "./saved-tables.ts";
import { type ShortDelayTools, withShortDelays } from "./short-delays.ts";
import { withStandIns } from "./stand-in-secrets.ts";
import { startTemporaryServers } from "./temporary-servers.ts";

export interface Pipeline {
  /** Signs an event and posts it to ingest. `body` is the reply, parsed where it is JSON. */
  deliver(source: Source | string, options?: SignOptions): Promise<{ status: number; body: Payload }>;
  /**
   * Resolves once every run that is due has ended. Rejects with the error of any that has died since the last call, or
   * after `timeoutMs` (30,000 by default). A run that keeps asking for a longer delay, using no attempt, is not due.
   */
  drain(options?: { timeoutMs?: number }): Promise<void>;
  /** Lets that much time pass for timers and delayed tasks. Follow it with `drain`. */
  advance(ms: number): Promise<void>;
  /**
   * For your app, in place of `createHookwell`'s. It has the pipeline's database and secrets, the default `ingestPath` and no
   * console. It connects when it is first used, and stops with the pipeline. Its `sync` asks only a mock on loopback, and
   * its `startWorker` does nothing, because the pipeline has a worker.
   */
  hookwell: Hookwell;
  /** Drizzle on the pipeline's database. */
  db: HandlerPool["db"];
  /** The pipeline's database, for a client of your own. */
  databaseUrl: string;
  stop(): Promise<void>;
}

export interface PipelineOptions {
  /** Without it, handlers call the API that the source's `api` names. It does not answer `sync`. */
  fetchCurrent?: FetchCurrentStub;
}

/** A test does not need to wait long for its handlers when it stops. */
const SHUTDOWN_MS = 2000;

/** The config as a test needs it: with stand-in secrets, quick retries and a quick stop. */
async function testConfig(given: ConfigOptions, tools: Omit<ShortDelayTools, "sources">) {
  const checked = defineConfig({ ...given });
  const sources = checked.sources.map((source) => withStandIns(source, tools.directory));
  const handlers = (await loadHandlers(checked)).map((handler) => withShortDelays(handler, { ...tools, sources }));
  return { ...checked, sources, handlers, shutdownMs: SHUTDOWN_MS };
}

/**
 * Runs ingest and a worker in this process, on private servers that `stop` deletes. If handlers use a database client
 * of your own, pass a function that makes the config: it is called once the database exists, before the worker starts.
 * It never reads `.env`, `DATABASE_URL` or `REDIS_URL`. The queue is in Postgres unless Redis is installed.
 *
 * Unlike in production:
 * - Each source also accepts a generated secret. A missing API key or `forward()` secret fails only the run that needs it.
 * - Retries wait 50 ms and stop after at most 15 attempts. Rate limits, alerts, catch-up and refresh are off.
 * - A failed retry uses an attempt only during `drain` or `advance`, so a run waits while the test prepares its rows.
 * - The worker reads a notice's entity only if `api.baseUrl` is a mock on loopback.
 * - Nothing is logged unless `HOOKWELL_LOG_LEVEL` is set.
 *
 * @example
 * const pipeline = await startPipeline(({ databaseUrl }) => createConfig(new Pool({ connectionString: databaseUrl })));
 */
export async function startPipeline(
  given: ConfigOptions | ((servers: { databaseUrl: string }) => ConfigOptions | Promise<ConfigOptions>),
  pipelineOptions: PipelineOptions = {},
): Promise<Pipeline> {
  const directory = process.cwd();
  return new Lifecycle().start(async (lifecycle) => {
    const servers = await startTemporaryServers(lifecycle);
    const databaseUrl = servers.clientUrl;
    const made = typeof given === "function" ? await given({ databaseUrl }) : given;
    const sql = openDatabase(servers.databaseUrl, { name: "drain", connections: 1, timeoutSeconds: 0 });
    lifecycle.afterStop(() => closeDatabase(sql));
    const { onRun, onDeferral, isDraining, drain, advance } = createDrain(sql, () => worker.poll());
    const config = await testConfig(made, { ...pipelineOptions, directory, onDeferral, isDraining });
    const options = { ...servers, config, directory, log: createLog("test", "silent"), host: "127.0.0.1" };
    const pool = openHandlerPool(servers.databaseUrl, 5, config.drizzle.casing);
    lifecycle.afterStop(() => closeDatabase(pool.sql));
    notePipelineDatabase(pool.db);
    const worker = await startWorker(lifecycle, { ...options, onRun });
    const ingestUrl = await startIngest(lifecycle, { ...options, port: 0 });
    const hookwell = createPipelineHookwell(config, servers);
    lifecycle.onStop(hookwell.stop);

    const deliver: Pipeline["deliver"] = async (which, draft) => {
      const source = findSource(config.sources, typeof which === "string" ? which : which.name);
      const signed = signDelivery(source, {
        ...draft,
        secrets: draft?.secrets ?? (source.options.secrets[0] as string),
      });
      if (source.scheme.allowsUnsigned?.({ ...signed, query: "" }) && !canAsk(source)) {
        throw new SetupError(
          `This webhook holds only an id, and a test never asks the real vendor. Point api.baseUrl of "${source.name}" at a ` +
            "mock on 127.0.0.1, or use runHandler with refreshed.",
        );
      }
      const { status, headers, text } = await postDelivery(new URL(signed.path, ingestUrl), signed);
      return { status, body: text && headers.get("content-type")?.includes("json") ? JSON.parse(text) : text };
    };
    return { deliver, drain, advance, hookwell, db: pool.db, databaseUrl, stop: () => lifecycle.stop() };
  });
}
