import { inspect, isDeepStrictEqual } from "node:util";
import {
  type AnyHandler,
  composeDelivery,
  type Draft,
  type Handler,
  memoize,
  SetupError,
  type Source,
  type Transaction,
} from "@hookwell/core";
import { errorMessage } from "@hookwell/service";
import { arrivalOrders } from "./arrival-orders.ts";
import { absentTx, callOffline, type FetchCurrentStub } from "./call-tools.ts";
import { MemoryDispatcher } from "./memory-dispatcher.ts";
import { commitOnClient, findOwnClients } from "./own-clients.ts";
import { type CallRun, playDeliveries, type Race } from "./play-deliveries.ts";
import { holdOpen, racingOrders } from "./races.ts";
import { isPipelineDatabase, restoringTables } from "./saved-tables.ts";

/** Only the part of a Drizzle database that is needed here. Drizzle's own type depends on the user's schema. */
export interface DrizzleDatabase {
  transaction(work: (tx: unknown) => Promise<void>): Promise<unknown>;
}

export interface CheckOrdersOptions<Result> {
  /** Two or more, each as for `signDelivery`. If the handlers have several sources, each event names its own. */
  events: readonly (Draft & { source?: Pick<Source, "name"> | string })[];
  /** What must be the same after every order. It is compared deeply, so leave out generated ids and times. `tx` is of `db`. */
  result(context: { tx: Transaction }): Result | PromiseLike<Result>;
  /**
   * For handlers that use `tx`. Each order runs in a transaction that is rolled back. With the `db` of `startPipeline`,
   * handlers of different sources also run at the same moment. Those runs commit, and the tables are then restored.
   * A handler with its own `database` needs no `db`. It runs on `db` only if both are Drizzle for the same kind of server.
   */
  db?: DrizzleDatabase;
  /**
   * Runs before each order, to undo all that the handlers change outside `db`. Handlers with their own `database` commit
   * there, so they need it, unless their client reaches the pipeline whose `db` is given.
   */
  reset?(): unknown;
  fetchCurrent?: FetchCurrentStub;
  /** Picks the orders where there are too many to try them all. 1 by default. */
  seed?: number;
}

const ROLL_BACK = Symbol("roll back");

function describeOrder(order: number[], overlapping?: string[]): string {
  const together = overlapping ? `, with "${overlapping.join('" and "')}" running at the same moment` : "";
  return `the order ${order.map((index) => `events[${index}]`).join(", ")}${together}`;
}

function chooseSource(sources: Source[], named: Pick<Source, "name"> | string | undefined, index: number): Source {
  const name = typeof named === "object" ? named.name : named;
  const fitting = sources.filter((source) => name === undefined || source.name === name);
  if (fitting.length === 1) return fitting[0] as Source;
  const names = sources.map((source) => `"${source.name}"`).join(" or ");
  throw new SetupError(`checkOrders: give events[${index}] the source of one of the handlers, which is ${names}.`);
}

async function rolledBack<Value>(db: DrizzleDatabase, work: (tx: Transaction) => Promise<Value>): Promise<Value> {
  let value: Value | undefined;
  await db
    .transaction(async (tx) => {
      value = await work(tx as Transaction);
      throw ROLL_BACK;
    })
    .catch((error) => error === ROLL_BACK || Promise.reject(error));
  return value as Value;
}

/**
 * Runs handlers over the events in many arrival orders, some with every event sent twice. Returns the
 * result if it is the same for all orders. Otherwise it throws an error that names an order with a different result.
 * Up to five events are tried in every order, and more in 120 random orders. A run that throws is retried after each
 * later event, and fails the check if it still throws at the end. No time passes, so timers and delayed tasks do not run.
 *
 * @example
 * const status = await checkOrders([updateCustomer], {
 *   events: [{ payload: submitted }, { payload: approved }],
 *   reset: () => customers.clear(),
 *   result: () => customers.get("cus_1"),
 * });
 */
export async function checkOrders<Result>(
  handlers: readonly AnyHandler[],
  { events, result, db, reset, fetchCurrent, seed = 1 }: CheckOrdersOptions<Result>,
): Promise<Result> {
  const sources = [...new Map(handlers.flatMap(({ source }) => (source ? [[source.name, source]] : []))).values()];
  if (sources.length === 0)
    throw new SetupError("checkOrders takes a list of handlers, of which one must have a source.");
  if (events.length < 2) throw new SetupError("checkOrders needs two or more events to put in order.");
  const startMs = Date.now();
  const drafts = events.map(({ source: named, ...event }, index) => {
    const source = chooseSource(sources, named, index);
    const draft = { id: `evt_${index}`, ...event };
    return { source, draft: { ...draft, body: composeDelivery(source, draft, startMs).body } };
  });

  const { clients, unusable } = await findOwnClients(handlers, db);
  const unrestored = [...clients].find(([, { isInPipeline }]) => !isInPipeline)?.[0];
  if (unrestored && !reset) {
    throw new SetupError(
      `checkOrders: Handler "${unrestored.name}" commits to its own database, whose tables Hookwell cannot restore. ` +
        "Pass reset, a function that gives those tables the rows with which each order starts.",
    );
  }

  const noTx = (handler: AnyHandler) =>
    absentTx(
      handler,
      handler.database ? "In result, read through your own client." : "Pass db, for example the db of startPipeline.",
    );

  /** Each run gets a transaction of `parent`, which is a savepoint if `parent` is itself a transaction. */
  async function play(order: number[], parent: Pick<Transaction, "transaction"> | undefined, race?: Race) {
    const ofSource = (name: string) => handlers.filter((handler): handler is Handler => handler.source?.name === name);
    const dispatcherOf = memoize((source: Source) => new MemoryDispatcher(source, ofSource(source.name)));
    // A repeated event keeps its id and body, but gets new headers where the vendor would generate new ones.
    const deliveries = order.map((index, place) => {
      const { source, draft } = drafts[index] as (typeof drafts)[number];
      return {
        ...composeDelivery(source, draft, startMs + place),
        tenant: draft.tenant,
        dispatcher: dispatcherOf(source),
      };
    });
    const callRun: CallRun = (handler, given, meanwhile) => {
      const client = clients.get(handler);
      if (client)
        return commitOnClient(client, handler, (tx) => callOffline(handler, given, tx, fetchCurrent), meanwhile);
      async function call(tx: Transaction) {
        const called = await callOffline(handler, given, tx, fetchCurrent);
        if (meanwhile) await holdOpen(tx, meanwhile());
        return called;
      }
      return parent ? parent.transaction(call) : call(noTx(handler));
    };
    const { failed, pairs } = await playDeliveries(handlers, deliveries, callRun, race);
    const how = describeOrder(order, race && pairs[race.pair]);
    if (!failed) return { how, pairCount: pairs.length };
    const { handler, error } = failed;
    const note = unusable.has(handler)
      ? `\nIt ran on db, because its own database cannot be used: ${errorMessage(unusable.get(handler))}`
      : "";
    throw new Error(`Handler "${handler.name}" fails in ${how}: ${errorMessage(error)}${note}`, { cause: error });
  }

  let expected: { how: string; end: Result } | undefined;
  async function compare(how: string, tx = noTx(handlers[0] as AnyHandler)): Promise<void> {
    const end = structuredClone(await result({ tx }));
    expected ??= { how, end };
    if (isDeepStrictEqual(end, expected.end)) return;
    const both = [expected, { how, end }].map((one) => `After ${one.how}: ${inspect(one.end, { depth: 8 })}`);
    throw new Error(["The result depends on how the events arrive.", ...both].join("\n"));
  }

  /** Returns how many pairs of runs the race has. */
  async function check(order: number[], race?: Race): Promise<number> {
    await reset?.();
    // Other connections see only what is committed.
    if (isPipelineDatabase(db) && (race || clients.size > 0)) {
      return restoringTables(db, async () => {
        const { how, pairCount } = await play(order, db, race);
        await rolledBack(db, (tx) => compare(how, tx));
        return pairCount;
      });
    }
    async function playAndCompare(tx?: Transaction) {
      const { how, pairCount } = await play(order, tx, race);
      await compare(how, tx);
      return pairCount;
    }
    return db ? rolledBack(db, playAndCompare) : playAndCompare();
  }

  for (const order of arrivalOrders(events.length, seed)) await check(order);
  const canRace = isPipelineDatabase(db) || handlers.every((handler) => !handler.source || clients.has(handler));
  for (const { order, place } of canRace ? racingOrders(drafts.map(({ source }) => source.name)) : []) {
    // Only playing an order shows how many pairs of runs it has.
    for (let pair = 0, pairCount = 1; pair < pairCount; pair++) pairCount = await check(order, { place, pair });
  }
  return expected?.end as Result;
}
