import postgres from "postgres";

export type Database = postgres.Sql;

/** A pool, a transaction or a reserved connection. */
export type Queryable = postgres.ISql;

export interface DatabaseOptions {
  /** Shows in `pg_stat_activity`. */
  name: string;
  connections: number;
  /** Bounds each query even on a frozen server, after which its outcome is unknown. 0 for no bound. */
  timeoutSeconds: number;
}

const awaitingProbe = new WeakSet<Database>();

/** Connects on first use, and again whenever the server comes back. */
export function openDatabase(url: string, { name, connections, timeoutSeconds }: DatabaseOptions): Database {
  const sql = postgres(url, {
    max: connections,
    connection: { application_name: `hookwell-${name}` },
    // PgBouncer 1.18 can strand a query that is sent behind another, and a slow one would hold the next up anyway.
    max_pipeline: 1,
    connect_timeout: 5,
    query_timeout: timeoutSeconds,
    queue_timeout: timeoutSeconds,
    cancel_timeout: 1,
    idle_timeout: 300,
    // The default grows to 20 s, for all of which a recovered server would go unused.
    backoff: (retries) => Math.min(retries * 0.1, 0.5),
    onnotice: () => {},
  });
  if (sql.options.prepare) awaitingProbe.add(sql);
  sql.options.prepare = false;
  return sql;
}

/**
 * Turns prepared statements on unless a pooler stands in between: they are session state, which PgBouncer in
 * transaction mode does not carry before 1.21. A pooler gives itself away by making up the backend's process id.
 */
export async function prepareIfDirect(sql: Database): Promise<void> {
  if (!awaitingProbe.has(sql)) return;
  const result = await sql<{ pid: number }[]>`select pg_backend_pid() as pid`;
  sql.options.prepare = result[0]?.pid === result.state.pid;
  awaitingProbe.delete(sql);
}

export function closeDatabase(sql: Database): Promise<void> {
  return sql.end({ timeout: 1 });
}

/** The SQLSTATE of an error that the server sent, and undefined for any other. */
export function sqlState(error: unknown): string | undefined {
  return error instanceof postgres.PostgresError ? error.code : undefined;
}

/** Runs a statement or transaction again after a deadlock or a serialization failure, both of which undo it whole. */
export async function retryingConflicts<Result>(work: () => Promise<Result>, triesLeft = 4): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (triesLeft === 0 || !["40P01", "40001"].includes(sqlState(error) ?? "")) throw error;
    return retryingConflicts(work, triesLeft - 1);
  }
}
