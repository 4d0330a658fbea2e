import type { EventId, Source } from "@hookwell/core";
import { findSourcesWithWork } from "@hookwell/db";
import type { Consumer } from "@hookwell/queue";
import { loop, retryUntilSuccess } from "@hookwell/service";
import { createDispatcher, type Dispatcher, type DispatcherParts } from "./dispatcher.ts";
import { createTenantTurns } from "./tenant-turns.ts";

const POLL_MS = 1000;

/** How long an event waits for its job before the poll dispatches it. */
const OVERDUE_MS = 1500;

/** Enough jobs at once to fill a dispatch transaction, even where each holds few events. */
const ACTIVE_JOBS = 32;

export interface DispatchingParts extends DispatcherParts {
  stopping: AbortSignal;
}

/**
 * Dispatches each source's events when their jobs arrive, and polls for events without one. Returns a stop function.
 */
export function startDispatching(sources: readonly Source[], parts: DispatchingParts) {
  const { sql, queues, leaseMs, readings, stopping: signal, report, onError } = parts;

  function dispatcherOf(source: Source): Dispatcher {
    const dispatch = (eventIds: EventId[]) => dispatcher.dispatch(eventIds);
    const giveTurns = source.options.tenants && createTenantTurns(source.name, { ...parts, dispatch });
    const afterBatch: typeof report = (name, records) => {
      report(name, records);
      giveTurns?.();
    };
    const dispatcher = createDispatcher(source, { ...parts, report: afterBatch });
    return dispatcher;
  }

  const dispatchers = new Map(sources.map((source) => [source.name, dispatcherOf(source)]));
  const consume = (name: string, { dispatch }: Dispatcher) =>
    queues.consumeEvents(name, { concurrency: ACTIVE_JOBS, leaseMs }, ({ eventIds }) =>
      retryUntilSuccess({ signal, onError }, () => dispatch(eventIds as EventId[])).then(
        () => "dispatched",
        () => "left for the poll",
      ),
    );

  // A worker that may not dispatch a source leaves its jobs to those that may.
  const consumers = new Map<string, Consumer>();
  readings.onChange = () => {
    for (const [name, dispatcher] of signal.aborted ? [] : dispatchers) {
      const consumer = consumers.get(name);
      if (readings.deployOf(name) !== undefined) consumers.set(name, consumer ?? consume(name, dispatcher));
      else if (consumers.delete(name)) consumer?.stop().catch(onError);
    }
  };
  readings.onChange();

  // Each source has its own sweep, so that one with a backlog does not delay the others.
  const sweeps = new Map<string, Promise<unknown>>();
  async function sweep(name: string): Promise<void> {
    while (!signal.aborted && (await dispatchers.get(name)?.sweep(OVERDUE_MS)));
  }
  const polling = loop({ everyMs: POLL_MS, signal, onError }, async () => {
    const idle = [...consumers.keys()].filter((name) => !sweeps.has(name));
    for (const name of await findSourcesWithWork(sql, idle, OVERDUE_MS)) {
      const forget = () => sweeps.delete(name);
      sweeps.set(name, sweep(name).catch(onError).then(forget));
    }
  });

  /** Call it once `stopping` is aborted. It may never resolve while Redis is unreachable. */
  return () =>
    Promise.allSettled([polling, ...sweeps.values(), ...[...consumers.values()].map((consumer) => consumer.stop())]);
}
