// The few connections that all of a process's queues share.
import { IDLE_SECONDS, type Link } from "@hookwell/db";
import pg from "pg";
import { COMMAND_TIMEOUT_MS } from "./backend.ts";
import { linkedClient } from "./postgres-client.ts";

const CONNECTIONS = 6;

/** What BullMQ's functions raise if a job has gone, or another worker has taken it. */
const JOB_REFUSED = "BM001";

export const timeoutsOf = (link: Link) => ({
  connectionTimeoutMillis: link.connectSeconds * 1000,
  query_timeout: COMMAND_TIMEOUT_MS * 3,
});

export class SharedPool {
  readonly #pool: pg.Pool;
  /** How long the last request took, with its wait for a connection. */
  lastRequestMs = 0;

  constructor(link: Link, onError: (error: Error) => void) {
    this.#pool = new pg.Pool({
      // Postgres commits transactions that send NOTIFY one at a time, and most of BullMQ's do. If each also waited for
      // the disk, a slow one would delay lock renewals until no job could finish. The poll makes up for a lost job.
      Client: linkedClient(link, "queue", { waitForDisk: false }),
      max: CONNECTIONS,
      idleTimeoutMillis: IDLE_SECONDS * 1000,
      ...timeoutsOf(link),
    });
    this.#pool.on("error", onError);
    // A client in use emits its own error when the server is lost. Without a listener, that would end the process.
    this.#pool.on("connect", (client) => client.on("error", () => {}));
  }

  /**
   * pg's own `query` closes the connection after any error, which is what heals a read-only or silent one. But refused
   * jobs come in dozens when the worker is behind, and logging in again for each would put it further behind.
   */
  async query(text: string, values?: unknown[]): Promise<pg.QueryResult> {
    const askedAt = performance.now();
    const client = await this.#pool.connect();
    let isBroken = false;
    try {
      return await client.query(text, values);
    } catch (error) {
      isBroken = Object(error).code !== JOB_REFUSED;
      throw error;
    } finally {
      client.release(isBroken);
      this.lastRequestMs = performance.now() - askedAt;
    }
  }

  end(): Promise<void> {
    return this.#pool.end();
  }
}
