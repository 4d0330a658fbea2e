// Reads the errors of database clients, each of which wraps Postgres's error in its own way.

function* causes(
  error: unknown,
): Generator<{ code?: unknown; originalCode?: unknown; severity?: unknown; message?: unknown }> {
  for (
    let link = error, depth = 0;
    link && depth < 5;
    link = Object(link).cause ?? Object(link).meta?.driverAdapterError, depth++
  )
    yield Object(link);
}

/** Prisma calls the SQLSTATE `originalCode`. Hookwell's own functions repeat theirs in the message, for other clients. */
export function hasSqlState(error: unknown, state: string): boolean {
  return [...causes(error)].some(
    ({ code, originalCode, message }) =>
      code === state || originalCode === state || String(message).includes(`(${state})`),
  );
}

const LOST_CONNECTION =
  /^Connection terminated|encountered a connection error|Server has closed the connection|terminating connection/;

/** Whether an error means that its database connection is gone. */
export function lostConnection(error: unknown): boolean {
  return [...causes(error)].some(
    ({ code, severity, message }) =>
      severity === "FATAL" || String(code).startsWith("CONNECTION_") || LOST_CONNECTION.test(String(message)),
  );
}

/** What Kysely, postgres.js, Prisma and Knex say about a query on a transaction that has ended. */
const LATE_QUERY =
  /^Transaction is already|The transaction has ended|Transaction already closed|Transaction query already complete|on a (?:committed|rolled back) transaction|transaction that was rolled back/;

/** postgres.js still sends a savepoint while it awaits the reply to COMMIT, and then Postgres refuses it. */
const NO_ACTIVE_TRANSACTION = "25P01";

/**
 * Whether an uncaught error is a database client's report about a transaction that has ended. pg raises one when
 * Postgres closes a connection that has no listener, and Hookwell cannot add a listener through Kysely. The process can
 * safely continue.
 */
export function isAboutEndedTransaction(error: unknown): boolean {
  const isLateQuery = [...causes(error)].some(({ message }) => LATE_QUERY.test(String(message)));
  return lostConnection(error) || isLateQuery || hasSqlState(error, NO_ACTIVE_TRANSACTION);
}
