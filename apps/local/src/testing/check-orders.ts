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
import { playDeliveries } from "./play-deliveries.ts";

/** Only the part of a Drizzle database that is needed here. Drizzle's own type depends on the user's schema. */
export interface DrizzleDatabase {
  transaction(work: (tx: unknown) => Promise<void>): Promise<unknown>;
}

export interface CheckOrdersOptions<Result> {
  /** Two or more, each as for `signDelivery`. If the handlers have several sources, each event names its own. */
  events: readonly (Draft & { source?: Pick<Source, "name"> | string })[];
  /** What must be the same after every order. It is compared deeply. */
  result(context: { tx: Transaction }): Result | PromiseLike<Result>;
  /** For handlers that use `tx`. Each order runs in a transaction that is rolled back. */
  db?: DrizzleDatabase;
  /** Runs before each order, to clear whatever the handlers keep outside `db`. */
  reset?(): unknown;
  fetchCurrent?: FetchCurrentStub;
  /** Picks the orders where there are too many to try them all. 1 by default. */
  seed?: number;
}

const ROLL_BACK = Symbol("roll back");

const describeOrder = (order: number[]) => `the order ${order.map((index) => `events[${index}]`).join(", ")}`;

function chooseSource(sources: Source[], named: Pick<Source, "name"> | string | undefined, index: number): Source {
  const name = typeof named === "object" ? named.name : named;
  const fitting = sources.filter((source) => name === undefined || source.name === name);
  if (fitting.length === 1) return fitting[0] as Source;
  const names = sources.map((source) => `"${source.name}"`).join(" or ");
  throw new SetupError(`checkOrders: give events[${index}] the source of one of the handlers, which is ${names}.`);
}

async function rolledBack<Result>(db: DrizzleDatabase, work: (tx: Transaction) => Promise<Result>) {
  let result: Result | undefined;
  await db
    .transaction(async (tx) => {
      result = await work(tx as Transaction);
      throw ROLL_BACK;
    })
    .catch((error) => error === ROLL_BACK || Promise.reject(error));
  return result as Result;
}

/**
 * Runs handlers over the events in many arrival orders, some with every event sent twice. Returns the
 * result if it is the same for all orders. Otherwise it throws an error that names an order with a different result.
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

  async function endOf(order: number[], tx: Transaction | undefined): Promise<Result> {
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
    const noTx = (handler: AnyHandler) => absentTx(handler, "Pass db, for example the db of startPipeline.");
    const failed = await playDeliveries(handlers, deliveries, (handler, given) => {
      const call = (tx: Transaction) => callOffline(handler, given, tx, fetchCurrent);
      return tx ? tx.transaction(call) : call(noTx(handler));
    });
    if (!failed) return structuredClone(await result({ tx: tx ?? noTx(handlers[0] as AnyHandler) }));
    const { handler, error } = failed;
    throw new Error(`Handler "${handler.name}" fails in ${describeOrder(order)}: ${errorMessage(error)}`, {
      cause: error,
    });
  }

  let expected: { order: number[]; end: Result } | undefined;
  for (const order of arrivalOrders(events.length, seed)) {
    await reset?.();
    const end = await (db ? rolledBack(db, (tx) => endOf(order, tx)) : endOf(order, undefined));
    expected ??= { order, end };
    if (isDeepStrictEqual(end, expected.end)) continue;
    const show = (order: number[], end: Result) => `\nAfter ${describeOrder(order)}: ${inspect(end, { depth: 8 })}`;
    throw new Error(
      `The result depends on how the events arrive.${show(expected.order, expected.end)}${show(order, end)}`,
    );
  }
  return expected?.end as Result;
}
