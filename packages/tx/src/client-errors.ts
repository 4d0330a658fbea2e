// Reads the errors of database clients, each of which wraps the server's error in its own way.

/** Postgres raises it for a receipt that exists, and Hookwell's own functions raise it for a claim that was lost. */
export const UNIQUE_VIOLATION = "23505";

interface ClientError {
  code?: unknown;
  errno?: unknown;
  originalCode?: unknown;
  severity?: unknown;
  message?: unknown;
}

function* causes(error: unknown): Generator<ClientError> {
  let link = error;
  for (let depth = 0; link && depth < 5; depth++) {
    yield Object(link);
    const { cause, meta, original, driverError } = Object(link);
    // The others are where Prisma, Sequelize and TypeORM keep it.
    link = cause ?? meta?.driverAdapterError ?? original ?? driverError;
  }
}

/** Whether it has one of these SQLSTATEs of Postgres, or error numbers of MySQL. Prisma calls both `originalCode`. */
export function hasCode(error: unknown, ...codes: readonly string[]): boolean {
  return [...causes(error)].some(({ code, errno, originalCode }) =>
    [code, errno, originalCode].some((one) => codes.includes(String(one))),
  );
}

/** The innermost code, such as ECONNREFUSED. Unlike a message, it holds no data and no password. */
export function codeOf(error: unknown): string | undefined {
  const codes = [...causes(error)].flatMap(({ code, originalCode }) => [code, originalCode]);
  return codes.findLast((code): code is string => typeof code === "string" && /^[A-Z0-9_]{2,48}$/.test(code));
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
  return lostConnection(error) || isLateQuery || hasCode(error, NO_ACTIVE_TRANSACTION);
}
