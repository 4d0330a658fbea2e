import { type AppDatabase, type DatabaseAdapter, type QueryGuard, SetupError } from "@hookwell/core";
import { ROLLBACK_DEADLINE_MS } from "@hookwell/db";

/** What Hookwell needs of pg's `Pool`. Both forms of `connect` are here, so that TypeScript can infer the client. */
export interface PgPool<Client> {
  connect(): Promise<Client>;
  connect(callback: never): void;
  readonly totalCount: number;
}

interface Emitter {
  on(event: "error", listener: () => void): unknown;
  off(event: "error", listener: () => void): unknown;
  listenerCount(event: "error"): number;
}

interface PooledClient extends Emitter {
  query(...args: unknown[]): Promise<unknown>;
  release(destroy: boolean): void;
}

export const isPgPool = (value: unknown): value is PgPool<unknown> => typeof Object(value).totalCount === "number";

const ignore = () => {};

/**
 * The client as the handler gets it. pg runs any query that it is given, so a query after the run's end would commit
 * by itself, or land in the transaction of whoever has the client next.
 */
function guarded(client: PooledClient, guard: QueryGuard): PooledClient {
  function query(...args: unknown[]) {
    const [first] = args as [string | { text?: string; submit?: unknown }];
    const callback = args.at(-1);
    try {
      guard.check(typeof first === "string" ? first : (first?.text ?? ""));
    } catch (error) {
      if (typeof callback === "function") return process.nextTick(callback, error);
      // A cursor or a stream, for which `query` returns no promise.
      if (Object(first).submit) throw error;
      return Promise.reject(error);
    }
    const result = client.query(...args);
    return result instanceof Promise ? result.catch((error) => Promise.reject(guard.watch(error))) : result;
  }
  function release() {
    throw new Error("A handler must not release tx. Hookwell does that after the commit.");
  }
  return Object.create(client, { query: { value: query }, release: { value: release } });
}

/**
 * Gives a handler a client from a node-postgres pool as its `tx`.
 *
 * @example
 * source.onEvery("invoice.paid", {
 *   name: "record-payment",
 *   database: fromPg(pool),
 *   run: ({ event, tx }) => tx.query("insert into payments (event_key) values ($1)", [event.key]),
 * });
 */
export function fromPg<Client>(pool: PgPool<Client>): AppDatabase<Client> {
  if (!isPgPool(pool)) {
    throw new SetupError("fromPg needs a pg Pool. A single Client cannot hold several transactions at once.");
  }
  // pg ends the process when Postgres closes a connection and nothing listens, whether the connection is idle or in use.
  const emitter = pool as unknown as Emitter;
  if (emitter.listenerCount("error") === 0) emitter.on("error", ignore);

  return {
    async transact(work, { guard }) {
      const client = (await pool.connect()) as PooledClient;
      client.on("error", ignore);
      let isOpen = true;
      let isClean = true;
      try {
        await client.query("begin");
        const send = (text: string, values: string[]) =>
          isOpen ? client.query(text, values) : Promise.reject(new Error("The transaction has ended."));
        await work((guard ? guarded(client, guard) : client) as Client, send);
        await client.query("commit");
      } catch (error) {
        await client.query({ text: "rollback", query_timeout: ROLLBACK_DEADLINE_MS }).catch(() => (isClean = false));
        throw error;
      } finally {
        isOpen = false;
        client.release(!isClean);
        client.off("error", ignore);
      }
    },
  } satisfies DatabaseAdapter<Client>;
}
