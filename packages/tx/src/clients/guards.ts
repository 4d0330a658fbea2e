// Wraps the connections of drivers that would run any query that they are given. A query after the attempt's end would
// commit by itself, or land in the transaction of whoever has the connection next.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { QueryGuard } from "@hookwell/core";

type Method = (...args: unknown[]) => unknown;

function guardedMethod(connection: object, method: Method, guard: QueryGuard, fixedText?: string): Method {
  return (...args) => {
    const [first] = args as [string | { text?: string; sql?: string } | undefined];
    const callback = args.at(-1);
    try {
      guard.start(fixedText ?? (typeof first === "string" ? first : (first?.text ?? first?.sql ?? "")));
    } catch (error) {
      if (typeof callback === "function") return process.nextTick(callback, error);
      // A cursor or a stream of pg, for which `query` returns no promise.
      if (Object(first).submit) throw error;
      return Promise.reject(error);
    }
    const result = method.apply(connection, args);
    if (!(result instanceof Promise)) return result;
    return result.then(
      (rows) => {
        guard.ended();
        return rows;
      },
      (error) => {
        guard.ended();
        throw guard.watch(error);
      },
    );
  };
}

/** mysql2's methods that send a statement of their own. */
const STATEMENTS = { beginTransaction: "begin", commit: "commit", rollback: "rollback" };

function refuseRelease(): never {
  throw new Error("A handler must not release or close tx. Hookwell does that after the commit.");
}

/**
 * pg prepares a statement that has a name. It then keeps its parameters' types, and would round values after the app has
 * widened a column. MySQL prepares a statement again by itself.
 */
function withoutName(query: unknown): unknown {
  const { name, text, values, submit } = Object(query);
  if (!name || submit) return query;
  if (!text)
    throw new Error(`Give the statement "${name}" its text. Hookwell does not prepare a handler's statements.`);
  // In a query builder's object, `text` and `values` can be getters, which a spread leaves out.
  return { ...Object(query), text, values, name: undefined };
}

/** For a client of pg, or a connection of mysql2. */
export function guardConnection<Connection extends object>(connection: Connection, guard: QueryGuard): Connection {
  const methods = connection as Record<string, Method | undefined>;
  const guarded = Object.create(connection);
  guarded.release = guarded.end = refuseRelease;
  const query = guardedMethod(connection, methods.query as Method, guard);
  if (!methods.execute) {
    guarded.query = (first: unknown, ...rest: unknown[]) => query(withoutName(first), ...rest);
    return guarded;
  }
  guarded.query = query;
  guarded.execute = guardedMethod(connection, methods.execute, guard);
  // The callback API behind a promise connection, which is the only way to a stream.
  const inner = Object(connection).connection;
  if (inner?.query) guarded.connection = guardConnection(inner, guard);
  for (const [name, text] of Object.entries(STATEMENTS)) {
    guarded[name] = guardedMethod(connection, methods[name] as Method, guard, text);
  }
  const prepare = guardedMethod(connection, methods.prepare as Method, guard);
  if (!inner) return Object.assign(guarded, { prepare });
  guarded.prepare = async (text: unknown) => {
    const statement = (await prepare(text)) as { execute: Method };
    return Object.assign(statement, { execute: guardedMethod(statement, statement.execute, guard, "select") });
  };
  return guarded;
}

/** The parts of a postgres.js query that versions 3 and 4 have in common. It is sent through `handler` when awaited. */
interface PostgresQuery extends Promise<unknown> {
  strings: string[];
  args: unknown[];
  options: { prepare?: boolean };
  handler(query: PostgresQuery): void;
  reject(error: unknown): void;
}

const isQuery = (value: unknown): value is PostgresQuery => value instanceof Promise && "handler" in value;

/** A query's text with that of its fragments. */
function textOf(part: unknown): string {
  if (Array.isArray(part) && isQuery(part[0])) return part.map(textOf).join(" ");
  if (!isQuery(part)) return " ? ";
  return part.strings.map((text, index) => (index === 0 ? text : textOf(part.args[index - 1]) + text)).join("");
}

function guardQuery(query: unknown, guard: QueryGuard): unknown {
  if (!isQuery(query)) return query;
  const send = query.handler;
  // A prepared statement keeps its parameters' types, and would round values after the app has widened a column.
  query.options.prepare = false;
  const sendIfAllowed = (): void => {
    try {
      guard.start(textOf(query));
    } catch (error) {
      query.reject(error);
      return;
    }
    Promise.prototype.then.call(query, guard.ended, guard.ended);
    send(query);
  };
  query.handler = Object.assign(sendIfAllowed, send);
  return query;
}

/**
 * Settles like a callback's work, unless its transaction is over by then. postgres.js 3 would follow it with ROLLBACK or
 * COMMIT, on a connection that may already be another transaction's.
 */
export async function unlessOver<Result>(work: () => Promise<Result>, isOver: () => boolean): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    // The failure of a query comes just before the news that its connection has closed. Node gives that news
    // after its immediate callbacks, and before its timers.
    await sleep(1);
    throw error;
  } finally {
    if (isOver()) await new Promise(() => {});
  }
}

/** For a transaction of postgres.js. */
export function guardPostgres<Tx>(tx: Tx, guard: QueryGuard, isOutermost = true): Tx {
  const sql = tx as Method &
    Record<"unsafe" | "savepoint", Method> &
    Partial<Record<"begin" | "rollback" | "batch", Method>>;
  const guardResult =
    (method: Method): Method =>
    (...args) =>
      guardQuery(method(...args), guard);

  const guardNested =
    (method: Method): Method =>
    async (...args) => {
      const work = args.pop() as Method;
      guard.start("savepoint");
      async function call(inner: unknown) {
        const result = work(guardPostgres(inner, guard, false));
        return Array.isArray(result) ? Promise.all(result) : result;
      }
      const inSavepoint = (inner: unknown) =>
        unlessOver(
          () => call(inner),
          () => guard.isClosed,
        );
      return (method(...args, inSavepoint) as Promise<unknown>).finally(guard.ended);
    };
  const savepoint = guardNested(sql.savepoint);

  const unsafe = guardResult(sql.unsafe);
  function batch(queries: unknown) {
    guard.start([queries].flat().map(textOf).join(";"));
    return sql.batch?.(queries);
  }

  return Object.assign(guardResult(sql), sql, {
    unsafe,
    notify: async (channel: string, payload: unknown) => unsafe("select pg_notify($1, $2)", [channel, String(payload)]),
    ...(sql.batch && { batch }),
    // The driver would read the file after the guard has seen the query.
    file: (path: string, ...rest: unknown[]) => unsafe(readFileSync(path, "utf8"), ...rest),
    savepoint: (...args: unknown[]) =>
      Array.isArray(args[0]) ? savepoint((inner: Method) => inner(...args)) : savepoint(...args),
    prepare: () => guard.start("prepare transaction"),
    ...(sql.rollback && isOutermost && { rollback: () => guard.start("rollback") }),
    ...(sql.begin && { begin: guardNested(sql.begin) }),
  }) as Tx;
}
