import type { Socket } from "node:net";
import { createDriver, sqlState } from "./connection/driver.ts";
import { type Link, linkTo } from "./connection/link.ts";
import { type Database, databaseOn, type Queryable } from "./sql/queryable.ts";

export type { Database, Queryable };
export { type Link, linkTo, sqlState };

export interface DatabaseOptions {
  /** Shows in `pg_stat_activity`. The pool named `handlers` runs the user's SQL, and keeps the user's settings. */
  name: string;
  connections: number;
  /** The time limit for each query, even on a frozen server. After it, the outcome is unknown. 0 for no limit. */
  timeoutSeconds: number;
  /** More session settings. They are left out behind a pooler, which would refuse them. */
  directSettings?: Record<string, string>;
  /** If set, no further connection is opened to ask Postgres about a query that is silent. */
  isCapped?: boolean;
}

/** An idle connection closes after this long, so that a burst leaves none behind. */
export const IDLE_SECONDS = 10;

const awaitingProbe = new WeakSet<Database>();
const linksOfPools = new WeakMap<Database, Link>();

/**
 * Opens a pool that connects on first use, and replaces any connection that stops working. Throws a SetupError for a
 * URL that can never work.
 *
 * @example
 * const sql = openDatabase(url, { name: "worker", connections: 4, timeoutSeconds: 10 });
 */
export function openDatabase(
  url: string,
  { name, connections, timeoutSeconds, directSettings, isCapped }: DatabaseOptions,
): Database {
  const link = linkTo(url);
  async function open(): Promise<Socket> {
    const { socket, settings } = await link.open({ runsUserSql: name === "handlers", directSettings, isCapped });
    // The driver reads this at each login.
    driver.options.connection = { ...settings, application_name: `hookwell-${name}` };
    return socket;
  }
  const driver = createDriver(link.url, open, {
    max: connections,
    // Ingest keeps one connection, so that it can still store when others have taken all that Postgres allows.
    min: name === "ingest" ? 1 : 0,
    // PgBouncer 1.18 can leave a pipelined query unanswered, and a slow query would delay the next one anyway.
    max_pipeline: 1,
    connect_timeout: link.connectSeconds,
    query_timeout: timeoutSeconds,
    queue_timeout: timeoutSeconds,
    cancel_timeout: 1,
    idle_timeout: IDLE_SECONDS,
    // The default delay grows to 20 s, so a server that has recovered could stay unused for that long.
    backoff: (retries) => Math.min(retries * 0.1, 0.5),
    prepare: false,
    // A function or a script that has finished its work can end without closing its pools.
    unref_sockets: true,
  });
  const sql = databaseOn(driver);
  if (link.url.allowsPrepared) awaitingProbe.add(sql);
  linksOfPools.set(sql, link);
  return sql;
}

/** Whether a write of this process failed for lack of disk space in the last few seconds. */
export const diskWasJustFull = (sql: Database): boolean => linksOfPools.get(sql)?.diskWasJustFull ?? false;

/**
 * Turns prepared statements on, unless there is a connection pooler. They are session state, which PgBouncer before
 * 1.21 loses in transaction mode. A pooler is detected by the false backend process id that it reports.
 */
export async function prepareIfDirect(sql: Database): Promise<void> {
  if (!awaitingProbe.has(sql)) return;
  const result = await sql<{ pid: number }[]>`select pg_backend_pid() as pid`;
  sql.driver.options.prepare = result[0]?.pid === result.state.pid;
  awaitingProbe.delete(sql);
}

export function closeDatabase(sql: Database): Promise<void> {
  return sql.driver.end({ timeout: 1 });
}

/** Repeats a statement or transaction after a deadlock or a serialization failure, which both roll it back fully. */
export async function retryingConflicts<Result>(work: () => Promise<Result>, triesLeft = 4): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (triesLeft === 0 || !["40P01", "40001"].includes(sqlState(error) ?? "")) throw error;
    return retryingConflicts(work, triesLeft - 1);
  }
}
