import { type ConfigOptions, defineConfig, loadHandlers, type Payload, type Source } from "@hookwell/core";
import { closeDatabase, type HandlerPool, openDatabase, openHandlerPool } from "@hookwell/db";
import { startIngest } from "@hookwell/ingest";
import { createLog } from "@hookwell/service";
import { startWorker } from "@hookwell/worker";
import { type SignOptions, signDelivery } from "../sign-delivery.ts";
import type { FetchCurrentStub } from "./call-tools.ts";
import { createDrain } from "./drain.ts";
import { hurried } from "./hurried-handler.ts";
import { postDelivery } from "./post-delivery.ts";
import { findSource } from "./read-draft.ts";
import { withStandIns } from "./stand-in-secrets.ts";
import { startTemporaryServers } from "./temporary-servers.ts";

export interface Pipeline {
  /** Signs an event and posts it to ingest. `body` is the reply, parsed where it is JSON. */
  deliver(source: Source | string, options?: SignOptions): Promise<{ status: number; body: Payload }>;
  /** Resolves once every run has ended. Rejects with the error of any that has died since the last call. */
  drain(options?: { timeoutMs?: number }): Promise<void>;
  /** Drizzle on the pipeline's database. */
  db: HandlerPool["db"];
  stop(): Promise<void>;
}

export interface PipelineOptions {
  /** Without it, handlers call the API that the source's `api` names. */
  fetchCurrent?: FetchCurrentStub;
}

/** A test's handlers have no work worth waiting for. */
const SHUTDOWN_MS = 2000;

/** Ingest and a worker in this process, on private servers that `stop` deletes. */
export async function startPipeline(given: ConfigOptions, { fetchCurrent }: PipelineOptions = {}): Promise<Pipeline> {
  const checked = defineConfig({ ...given });
  const directory = process.cwd();
  const sources = checked.sources.map((source) => withStandIns(source, directory));
  const handlers = (await loadHandlers(checked)).map((handler) =>
    hurried(handler, findSource(sources, handler.source.name), directory, fetchCurrent),
  );
  const config = { ...checked, sources, handlers, shutdownMs: SHUTDOWN_MS };

  const undos: (() => unknown)[] = [];
  const defer = (undo: () => unknown) => undos.unshift(undo);
  let stopped: Promise<void> | undefined;
  function stop(): Promise<void> {
    stopped ??= undos.reduce<Promise<void>>((before, undo) => before.finally(undo), Promise.resolve());
    return stopped;
  }

  try {
    const servers = await startTemporaryServers(defer);
    const options = { ...servers, config, directory, log: createLog("test", "silent"), host: "127.0.0.1" };
    const pool = openHandlerPool(servers.databaseUrl, 5, config.drizzle.casing);
    const sql = openDatabase(servers.databaseUrl, { name: "drain", connections: 1, timeoutSeconds: 0 });
    defer(() => Promise.all([pool.sql, sql].map(closeDatabase)));
    const { onRun, drain } = createDrain(sql);
    const worker = await startWorker({ ...options, onRun });
    defer(worker.stop);
    const ingest = await startIngest({ ...options, port: 0 });
    defer(ingest.stop);

    const deliver: Pipeline["deliver"] = async (which, draft) => {
      const source = findSource(sources, typeof which === "string" ? which : which.name);
      const signed = signDelivery(source, {
        ...draft,
        secrets: draft?.secrets ?? (source.options.secrets[0] as string),
      });
      const { status, headers, text } = await postDelivery(new URL(signed.path, ingest.url), signed);
      return { status, body: text && headers.get("content-type")?.includes("json") ? JSON.parse(text) : text };
    };
    return { deliver, drain, db: pool.db, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
