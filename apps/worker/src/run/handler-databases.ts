// Where each handler writes: through the default `tx` on Hookwell's own pool, or through the app's own client.
import {
  type AnyHandler,
  type Config,
  DAY_MS,
  type DatabaseAdapter,
  groupBy,
  isSetupError,
  type RunId,
  retentionOf,
  SetupError,
} from "@hookwell/core";
import {
  type ClaimedRun,
  closeDatabase,
  type Database,
  endRunSessions,
  findReceipts,
  readSettledUntil,
  serverTimeoutMs,
} from "@hookwell/db";
import type { Log } from "@hookwell/service";
import {
  AppClient,
  AppTransaction,
  type AttemptedRun,
  type HandlerPool,
  type HandlerTransaction,
  type HandlerTransactionOptions,
  openHandlerPool,
  PoolShares,
  RunTransaction,
} from "@hookwell/tx";

export interface HandlerDatabasesParts {
  sql: Database;
  config: Config;
  databaseUrl: string;
  log: Log;
  /** Set for a process that drains. */
  onDemand?: boolean;
}

const adapterOf = ({ database }: AnyHandler) => database as DatabaseAdapter | undefined;

/** Whether the handler's receipts are in the app's own table. */
export const commitsElsewhere = (handler: AnyHandler) => adapterOf(handler)?.receipts ?? false;

export const asAttempted = ({ runId, token, idempotencyKey, event }: ClaimedRun): AttemptedRun => ({
  runId,
  token,
  idempotencyKey,
  receivedAt: event.receivedAt,
});

const REMEMBERED_LOSSES = 10_000;

export class HandlerDatabases {
  readonly pool: HandlerPool;
  readonly shares: PoolShares;
  /** By handler, why its client cannot be used. */
  readonly problems = new Map<string, string>();
  /** Called when a client has become ready, or has a new problem. */
  onChange = (_handlers: readonly string[], _hasNews: boolean): void => {};
  readonly #parts: HandlerDatabasesParts;
  readonly #clients = new Map<string, AppClient>();
  readonly #lostConnections = new Set<RunId>();
  readonly #started = new Map<AppClient, Promise<void>>();

  constructor(handlers: readonly AnyHandler[], parts: HandlerDatabasesParts) {
    const { sql, config, databaseUrl, onDemand } = parts;
    const namesOf = (some: readonly AnyHandler[]) => some.map(({ name }) => name);
    this.#parts = parts;
    const onPool = handlers.filter(({ database }) => !database);
    const [usual] = [...groupBy(onPool, ({ timeoutMs }) => timeoutMs)].sort(
      ([, left], [, right]) => right.length - left.length,
    );
    this.pool = openHandlerPool(databaseUrl, config.poolSize, config.drizzle.casing, {
      idleMs: usual && serverTimeoutMs(usual[0]),
      isCapped: onDemand,
    });
    this.shares = new PoolShares(config.poolSize, namesOf(onPool));
    for (const handler of handlers) {
      const adapter = adapterOf(handler);
      if (!adapter || this.#clients.has(handler.name)) continue;
      const isAlike = (other?: DatabaseAdapter) =>
        other?.client === adapter.client && other.receipts === adapter.receipts;
      const names = namesOf(handlers.filter((other) => isAlike(adapterOf(other))));
      const client: AppClient = new AppClient(adapter, {
        sql,
        handlers: names,
        onDemand,
        onChange: () => this.#follow(client, names),
      });
      for (const name of names) this.#clients.set(name, client);
    }
  }

  #follow({ problem }: AppClient, handlers: readonly string[]): void {
    const hasNews = problem !== this.problems.get(handlers[0] as string);
    for (const name of handlers) {
      if (problem) this.problems.set(name, problem);
      else this.problems.delete(name);
    }
    if (hasNews && problem) this.#parts.log.warn({ handlers, problem }, "handlers wait for their database");
    else if (hasNews) this.#parts.log.info({ handlers }, "handlers can use their database again");
    this.onChange(handlers, hasNews);
  }

  /** Checks the handler's client, once. Throws a SetupError if it reaches another database without receipts. */
  async start(name: string): Promise<void> {
    const client = this.#clients.get(name);
    if (!client) return;
    if (!this.#started.has(client)) this.#started.set(client, client.start());
    await this.#started.get(client)?.catch((error) => {
      throw isSetupError(error) ? new SetupError(`Handler "${name}": ${error.message}`) : error;
    });
  }

  isReady(name: string): boolean {
    return this.#clients.get(name)?.isReady ?? true;
  }

  /** The clients that have been started, and cannot be used now. */
  get unready(): AppClient[] {
    return [...this.#started.keys()].filter((client) => !client.isReady);
  }

  /** `onWait` hears when a drain's attempt starts to wait for one of its few connections. It returns what to call then. */
  createTransaction(
    handler: AnyHandler,
    options: HandlerTransactionOptions,
    onWait?: () => () => void,
  ): HandlerTransaction {
    const client = this.#clients.get(handler.name);
    if (!client) {
      const admit = () => this.shares.admit(handler.name, options.signal, this.#parts.onDemand ? onWait : undefined);
      return new RunTransaction(this.pool, Object.assign(options, { admit }));
    }
    const { config } = this.#parts;
    // A task's receipt lasts as long as the keys of the source that caused it.
    const source = handler.source ?? config.sources.find(({ name }) => name === options.runs[0].event.source);
    const keepMs = (source ? retentionOf(config, source) : config.retention).keyDays * DAY_MS;
    return new AppTransaction(client, handler.database as DatabaseAdapter, Object.assign(options, { keepMs }));
  }

  /**
   * Whether an attempt that lost its connection is free. The app's database may have restarted too quickly for a check to
   * fail. But a handler can also end its own connection, so a run that loses one again uses an attempt.
   */
  excusesLostConnection(handler: AnyHandler, runId: RunId): boolean {
    const lost = this.#lostConnections;
    if (!handler.database || lost.has(runId)) return false;
    if (lost.size >= REMEMBERED_LOSSES) lost.clear();
    lost.add(runId);
    return true;
  }

  /** Ends these attempts' transactions, and returns the runs that have a receipt. Throws if it cannot tell. */
  async findCommitted(handler: AnyHandler, runs: readonly AttemptedRun[]): Promise<Set<RunId>> {
    const { sql } = this.#parts;
    const client = this.#clients.get(handler.name);
    const ids = runs.map(({ runId }) => runId);
    if (client && !commitsElsewhere(handler)) return client.findCommitted(runs);
    // The attempt may be from before a deploy that gave the handler its client.
    await endRunSessions(
      sql,
      runs.map(({ token }) => token),
    );
    return new Set([...(await findReceipts(sql, ids)), ...((await client?.findCommitted(runs)) ?? [])]);
  }

  /** Deletes some expired receipts in each app database. Returns whether there are more. */
  async pruneReceipts(): Promise<boolean> {
    const before = await readSettledUntil(this.#parts.sql);
    const more = await Promise.all([...new Set(this.#clients.values())].map((client) => client.prune(before)));
    return more.includes(true);
  }

  close(): Promise<void> {
    for (const client of this.#clients.values()) client.close();
    return closeDatabase(this.pool.sql);
  }
}
