// Dispatch turns stored events into runs. It is separate from ingest so that a sender never waits for an entity's lock.
// One transaction removes events from the inbox, updates their entities and creates their runs.
//
// The risk is an event that is dispatched twice or never. Because all three steps commit together, a crash at any point
// leaves an event either waiting or fully dispatched, and a repeated job finds nothing to do.

import {
  type Correction,
  type DispatchRecord,
  type EventId,
  halves,
  identifyAgain,
  MIB,
  matchesType,
  readEvent,
  readingOf,
  type Source,
} from "@hookwell/core";
import {
  cancelSeededRuns,
  correctWaitingEvents,
  type Database,
  dispatchEvents,
  type Keyring,
  postponeEvent,
  retryingConflicts,
  sqlState,
  type Taken,
  type TakeOptions,
  takeEvents,
  UnreadableError,
} from "@hookwell/db";
import type { Queues } from "@hookwell/queue";
import type { Readings } from "@hookwell/reindex";
import { batchCalls, errorCode, type Log, loggable } from "@hookwell/service";
import { type BatchCost, BatchSize, isTooCostly, MAX_EVENTS } from "./batch-size.ts";

const MAX_BYTES = 8 * MIB;

/** Rolls a transaction back, so that it can start again with fewer events. */
const TOO_COSTLY = Symbol("too costly");

/** Whether the events caused the error, and not Postgres or the way to it. */
function isCausedByEvents(error: unknown): boolean {
  const state = sqlState(error);
  return state ? /^(22|23|54|P0|XX)/.test(state) : errorCode(error) === undefined;
}

export interface DispatcherParts {
  sql: Database;
  keyring: Keyring;
  leaseMs: number;
  readings: Readings;
  log: Log;
  queues: Queues;
  report(source: string, records: DispatchRecord[]): void;
  onError(error: unknown): void;
}

export interface Dispatcher {
  /** Dispatches the events that a job names. Jobs that come together share a transaction. */
  dispatch(eventIds: EventId[]): Promise<unknown>;
  /** Dispatches one batch of events whose job is late or lost. Returns whether there are more. */
  sweep(olderThanMs: number): Promise<boolean>;
}

export function createDispatcher(
  source: Source,
  { sql, keyring, leaseMs, readings, log, queues, report, onError }: DispatcherParts,
): Dispatcher {
  const limits = { source: source.name, maxBytes: MAX_BYTES, idleMs: Math.max(leaseMs, 5000) };

  const reading = readingOf(source);
  const size = new BatchSize();

  function readWithinBudget({ events, subscriptions }: Taken) {
    const corrections: Correction[] = [];
    const startedAt = performance.now();
    const cost: BatchCost = { events: 0, runs: 0, readMs: 0 };
    const read = events.map((event) => {
      if (isTooCostly(cost)) {
        size.observe(cost);
        throw TOO_COSTLY;
      }
      // `tenants.from` may have failed in ingest for a reason that has passed.
      const isCertain = event.reading === reading && (event.tenant || !source.options.tenants?.from);
      const correction = isCertain ? undefined : identifyAgain(source, event);
      if (correction) corrections.push(correction);
      const one = readEvent(
        source,
        correction ? { ...event, type: correction.type, tenant: correction.tenant || undefined } : event,
      );
      for (const { patterns, entityKind } of subscriptions)
        if (entityKind || matchesType(patterns, one.type)) cost.runs++;
      cost.events++;
      cost.readMs = performance.now() - startedAt;
      return one;
    });
    return { read, corrections, cost };
  }

  /** One transaction takes the events, advances their entities and creates their runs. */
  async function dispatchBatch(which: TakeOptions["which"], turn?: (more: boolean) => Promise<void>): Promise<boolean> {
    const deploy = readings.deployOf(source.name);
    if (deploy === undefined) return false;
    let ids: EventId[] = [];
    const onTaken = (taken: EventId[]) => {
      ids = taken;
    };
    const transact = () =>
      sql.transaction(async (tx) => {
        const taken = await takeEvents(tx, keyring, { ...limits, deploy, maxEvents: size.events, which, onTaken });
        const { more, subscriptions, paused } = taken;
        if (taken.events.length === 0) return undefined;
        const { read, corrections, cost } = readWithinBudget(taken);
        await turn?.(more);
        const startedAt = performance.now();
        const retries = await correctWaitingEvents(tx, source.name, corrections);
        const fresh = read.filter(({ id }) => !retries.has(id));
        const { records, runs } = await dispatchEvents(tx, keyring, source, fresh, subscriptions);
        const seeded = taken.events.filter((event) => event.seeded).map(({ id }) => id);
        await cancelSeededRuns(tx, seeded);
        size.observe({ ...cost, writeMs: performance.now() - startedAt });
        return { more, records, runs: runs.filter((run) => !paused.has(run.handler)) };
      });
    try {
      const done = await retryingConflicts(transact);
      if (!done) return false;
      queues.wakeHandlers(done.runs);
      report(source.name, done.records);
      return done.more;
    } catch (error) {
      if (error === TOO_COSTLY) return true;
      if (error instanceof UnreadableError && error.isSetAside) {
        onError(error);
        return true;
      }
      if (ids.length === 1) return setAside(ids[0] as EventId, error);
      if (ids.length > 1 && isCausedByEvents(error)) return dispatchInHalves(ids, turn);
      size.shrink();
      throw error;
    }
  }

  /** If Postgres is the cause, this fails too. Otherwise the event waits a while, and the others go on. */
  async function setAside(eventId: EventId, error: unknown): Promise<true> {
    await postponeEvent(sql, source.name, eventId).catch(() => Promise.reject(error));
    log.warn(
      { source: source.name, eventId, error: loggable(error) },
      "an event could not be dispatched, and will be tried again",
    );
    return true;
  }

  /** Narrows a failure down to the events that cause it. */
  async function dispatchInHalves(ids: EventId[], turn?: (more: boolean) => Promise<void>): Promise<true> {
    for (const some of halves(ids)) await dispatchBatch({ ids: some }, turn && (() => turn(true)));
    return true;
  }

  async function dispatchAll(ids: EventId[], turn: (more: boolean) => Promise<void>): Promise<void> {
    while (await dispatchBatch({ ids }, turn));
  }

  let ahead = Promise.resolve();

  /**
   * Resolves with a promise for each job as soon as the next batch may start. The next batch is then read while
   * Postgres writes this one. The writes still happen in order, or events that arrived in order would be found stale.
   */
  function startBatch(jobs: EventId[][]): Promise<Promise<void>[]> {
    return new Promise((resolve) => {
      const before = ahead;
      const letNextStart = () => resolve(jobs.map(() => done));
      const done = dispatchAll(jobs.flat(), async (more) => {
        await before;
        if (!more) letNextStart();
      });
      ahead = Promise.allSettled([before, done]).then(letNextStart);
    });
  }

  return {
    dispatch: batchCalls({ maxWeight: MAX_EVENTS / 2, weigh: (ids: EventId[]) => ids.length }, startBatch),
    sweep: (olderThanMs) => dispatchBatch({ olderThanMs }),
  };
}
