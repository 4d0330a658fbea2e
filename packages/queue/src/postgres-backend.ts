import { SetupError } from "@hookwell/core";
import {
  assertSchemaCompatibility,
  createPostgresBackend,
  type PgPool,
  Queue,
  runMigrations,
  SchemaMigrationRequiredError,
  Worker,
} from "bullmq";
import pg from "pg";
import { type Backend, COMMAND_TIMEOUT_MS } from "./backend.ts";

const SHARED_CONNECTIONS = 6;

/** Here trimming the completed jobs reads them all, and costs several times as much as the rest of a job. */
const TRIM_EVERY = 50;

export function postgresBackend(url: string, onError: (error: Error) => void): Backend {
  // One pool for every queue; BullMQ would open one each. Given a pool, it expects its schema on the search path.
  const pool = new pg.Pool({
    connectionString: url,
    options: "-c search_path=bullmq",
    application_name: "hookwell-queue",
    max: SHARED_CONNECTIONS,
    keepAlive: true,
    connectionTimeoutMillis: COMMAND_TIMEOUT_MS,
    query_timeout: COMMAND_TIMEOUT_MS * 3,
  });
  pool.on("error", onError).setMaxListeners(0);
  // A client that is checked out reports a lost server on itself, and with no listener would end the process.
  pool.on("connect", (client) => client.on("error", onError));
  const connection = pool as unknown as PgPool;

  return {
    tried: Promise.resolve(),
    // BullMQ types each class by its backend, though all that Hookwell calls is common to both.
    queue: (name) => new Queue(name, { connection }, createPostgresBackend) as unknown as Queue,
    worker(name, processor, options) {
      // Each worker keeps a connection to listen on.
      pool.options.max++;
      let taken = 0;
      const trimmingSometimes: typeof processor = (job, ...rest) => {
        if (taken++ % TRIM_EVERY !== 0) job.opts.removeOnComplete = false;
        return processor(job, ...rest);
      };
      return new Worker(
        name,
        trimmingSometimes,
        { ...options, connection },
        createPostgresBackend,
      ) as unknown as Worker;
    },
    async ping() {
      await assertSchemaCompatibility(connection).catch((error) => {
        if (!(error instanceof SchemaMigrationRequiredError)) throw error;
        throw new SetupError("The queue's tables are missing. Run `hookwell migrate` with HOOKWELL_QUEUE=postgres.");
      });
    },
    evictionPolicy: async () => undefined,
    close: () => pool.end(),
  };
}

/** BullMQ takes its own lock, so this too is safe to run many times at once. */
export async function migratePostgresQueue(url: string): Promise<void> {
  const client = new pg.Client({ connectionString: url });
  await client.connect();
  try {
    await runMigrations(client as unknown as PgPool);
  } finally {
    await client.end();
  }
}
