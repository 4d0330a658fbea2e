/**
 * BullMQ on Postgres. By default each queue opens a pool and each worker a listening connection, so a large config would
 * take every connection that the server allows. Here all share one small pool and one listener. That relies on how
 * BullMQ's backend uses its connection object, so BullMQ's version is pinned.
 */
import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { SetupError } from "@hookwell/core";
import { linkTo } from "@hookwell/db";
import {
  assertSchemaCompatibility,
  type PgPool,
  type PostgresConnection,
  PostgresQueueBackend,
  Queue,
  SchemaMigrationRequiredError,
  Worker,
} from "bullmq";
import type { Backend } from "./backend.ts";
import { linkedClient } from "./postgres-client.ts";
import { JobListener } from "./postgres-listener.ts";
import { SharedPool, timeoutsOf } from "./postgres-pool.ts";

const RETRY_MS = 500;

/** On Postgres, trimming completed jobs costs several times as much as a job, so only every 50th job does it. */
const TRIM_EVERY = 50;

/** The listener polls for all queues at once, so an idle worker has no need to look for itself. */
const IDLE_WAIT_SECONDS = 3600;

/**
 * BullMQ fills all of a worker's slots, one request after another, before it starts any job or renews its lock. Each slot
 * also keeps a request in line for the shared pool. So while requests are slow, as on a busy machine, a worker uses only
 * the slots that it can fill in this time. Otherwise its jobs would lose their locks and be taken again and again.
 */
const FILL_SLOTS_MS = 3000;
const MIN_SLOTS = 2;

const needsDirectConnection = () =>
  new SetupError(
    "HOOKWELL_QUEUE=postgres cannot work through this pooler. Point DATABASE_URL at Postgres, or use Redis.",
  );

export function explain(error: unknown): never {
  if (error instanceof SchemaMigrationRequiredError) {
    throw new SetupError("The queue's tables are missing. Run `hookwell migrate` with HOOKWELL_QUEUE=postgres.");
  }
  const { code, message } = Object(error);
  throw code === "08P01" && /unsupported startup parameter/i.test(message) ? needsDirectConnection() : error;
}

async function checkTables(pool: SharedPool): Promise<void> {
  await assertSchemaCompatibility(pool as unknown as PgPool).catch(explain);
  // A connection pooler may silently drop the `options` that set the search path.
  const { rows } = await pool.query("select current_setting('search_path') as path");
  if (rows[0].path !== "bullmq") throw needsDirectConnection();
}

/** Stands in for the connection that BullMQ expects each queue to own. Closing it leaves the shared pool open. */
class SharedConnection extends EventEmitter {
  readonly schema = "bullmq";
  readonly hasListenClientKeepAlive = true;
  readonly pool: SharedPool;
  readonly #subscribe: () => EventEmitter;
  isClosing = false;

  constructor(pool: SharedPool, subscribe: () => EventEmitter) {
    super();
    this.pool = pool;
    this.#subscribe = subscribe;
  }

  /** `ping` checks the tables once for all queues. */
  async waitUntilReady(): Promise<void> {}

  /** The only query that BullMQ sends here is LISTEN, which the listener has done. */
  async getListenClient(): Promise<EventEmitter> {
    return Object.assign(this.#subscribe(), { query: async () => {} });
  }

  async close(): Promise<void> {
    this.isClosing = true;
  }

  disconnect(): Promise<void> {
    return this.close();
  }
}

export function postgresBackend(url: string, onError: (error: Error) => void): Backend {
  const link = linkTo(url);
  const pool = new SharedPool(link, onError);
  const ListeningClient = linkedClient(link, "queue-listener");
  const listener = new JobListener(() => new ListeningClient(timeoutsOf(link)), onError);

  class SharedBackend extends PostgresQueueBackend {
    /** After an error such as a read-only database, BullMQ's worker would retry in a tight loop. */
    override moveToActive(...args: Parameters<PostgresQueueBackend["moveToActive"]>) {
      return super
        .moveToActive(...args)
        .catch((error) => sleep(RETRY_MS, undefined, { ref: false }).then(() => Promise.reject(error)));
    }

    override async moveStalledJobsToWait(): Promise<string[]> {
      return listener.hasStalledJobs(this.queueName) ? super.moveStalledJobsToWait() : [];
    }

    /** BullMQ finds workers by their connections' names. On this error Bull Board shows no list, not an empty one. */
    override async getClientList(): Promise<string[]> {
      throw new Error("Workers share one connection, so they cannot be listed.");
    }
  }

  function createBackend(name: string, options: object): PostgresQueueBackend {
    const shared = new SharedConnection(pool, () => listener.subscribe(name));
    return new SharedBackend(shared as unknown as PostgresConnection, name, options as never);
  }
  const connection = pool as unknown as PgPool;

  return {
    firstConnectionAttempt: Promise.resolve(),
    // BullMQ types each class by its backend, though all that Hookwell calls is common to both.
    queue: (name) => new Queue(name, { connection }, createBackend) as unknown as Queue,
    worker(name, processor, options) {
      let taken = 0;
      const trimmingSometimes: typeof processor = (job, ...rest) => {
        if (taken++ % TRIM_EVERY !== 0) job.opts.removeOnComplete = false;
        return processor(job, ...rest);
      };
      const settings = { ...options, drainDelay: IDLE_WAIT_SECONDS, connection };
      const worker = new Worker(name, trimmingSometimes, settings, createBackend) as unknown as Worker;
      const slots = worker.concurrency;
      return worker.on("active", () => {
        worker.concurrency = Math.min(slots, Math.max(Math.floor(FILL_SLOTS_MS / pool.lastRequestMs), MIN_SLOTS));
      });
    },
    ping: () => checkTables(pool),
    evictionPolicy: async () => undefined,
    async close() {
      await Promise.all([listener.close(), pool.end()]);
    },
  };
}
