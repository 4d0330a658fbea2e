import { type AnyHandler, countsAsAttempt, type Delivery, isPermanent, type NewTask } from "@hookwell/core";
import { callOfTask, type OfflineCall } from "./call-tools.ts";
import type { MemoryDispatcher, MemoryRun } from "./memory-dispatcher.ts";

type Tasks = readonly NewTask<OfflineCall>[];

/** `meanwhile` starts another run. It must be called after the handler has returned, and before its commit. */
export type CallRun = (
  handler: AnyHandler,
  call: OfflineCall,
  meanwhile?: () => Promise<unknown>,
) => Promise<{ tasks: Tasks }>;

/** The delivery at `place` arrives together with the next. Of all the pairs of their runs, number `pair` overlaps. */
export interface Race {
  place: number;
  pair: number;
}

export interface Played {
  failed?: { handler: AnyHandler; error: unknown };
  /** For a race: the names of the two handlers in each pair of runs that could overlap. */
  pairs: string[][];
}

interface OpenRun {
  run: MemoryRun;
  dispatcher?: MemoryDispatcher;
  attempts: number;
  error?: unknown;
}

const isWanted = ({ run, dispatcher }: OpenRun) => !dispatcher?.isSuperseded(run);

/**
 * A run that fails is tried again after each later delivery, as it may only be waiting for an earlier event. No time
 * passes, so only tasks without a delay run, and only those among `handlers`.
 */
export async function playDeliveries(
  handlers: readonly AnyHandler[],
  deliveries: (Delivery & { dispatcher: MemoryDispatcher; tenant?: string })[],
  call: CallRun,
  race?: Race,
): Promise<Played> {
  const committed = new Map<string, string | undefined>();
  const keys = new Set<string>();
  let open: OpenRun[] = [];

  function addTasks(tasks: Tasks): void {
    for (const [place, task] of tasks.entries()) {
      const key = JSON.stringify([task.name, task.parent.event.tenant, task.key]);
      if (task.key !== undefined && keys.has(key)) continue;
      keys.add(key);
      const handler = handlers.find(({ name }) => name === task.name);
      if (handler && task.delayMs === 0) open.push({ run: { handler, call: callOfTask(task, place) }, attempts: 0 });
    }
  }

  /** Returns whether the run has ended. Otherwise it is open again. */
  async function attempt(one: OpenRun, meanwhile?: () => Promise<unknown>): Promise<boolean> {
    const { run, attempts } = one;
    const slot = JSON.stringify([run.handler.name, run.latest?.ref]);
    try {
      const given = { ...run.call, attempt: attempts + 1, previousStatus: committed.get(slot) };
      const { tasks } = await call(run.handler, given, meanwhile);
      if (run.latest) committed.set(slot, run.call.entity?.status ?? undefined);
      addTasks(tasks);
      return true;
    } catch (error) {
      open.push({ ...one, attempts: attempts + Number(countsAsAttempt(error)), error });
      return false;
    }
  }

  /** Goes on until a round in which no run ends. */
  async function attemptOpenRuns(added: OpenRun[]): Promise<void> {
    const tried = [...open, ...added].filter(isWanted);
    let hasEnded = false;
    open = [];
    for (const one of tried) {
      if (isPermanent(one.error) || one.attempts >= one.run.handler.retry.attempts) open.push(one);
      else if (await attempt(one)) hasEnded = true;
    }
    if (hasEnded) await attemptOpenRuns([]);
  }

  async function overlap(first: OpenRun, second: OpenRun): Promise<void> {
    let started: Promise<unknown> | undefined;
    const start = () => (started ??= attempt(second));
    await attempt(first, start);
    await start();
    await attemptOpenRuns([]);
  }

  let waiting: OpenRun[] = [];
  let pairs: [OpenRun, OpenRun][] = [];
  for (const [place, { dispatcher, ...delivery }] of deliveries.entries()) {
    const runs = dispatcher.receive(delivery, delivery.tenant).map((run) => ({ run, dispatcher, attempts: 0 }));
    if (race?.place === place) waiting = runs.filter(isWanted);
    else if (race?.place === place - 1) {
      pairs = waiting.flatMap((first) => runs.filter(isWanted).map((second): [OpenRun, OpenRun] => [first, second]));
      const pair = pairs[race.pair];
      // The other runs go first, because one that came later could repair the result.
      await attemptOpenRuns([...waiting, ...runs].filter((one) => !pair?.includes(one)));
      if (pair) await overlap(...pair);
    } else await attemptOpenRuns(runs);
  }
  return {
    failed: open[0] && { handler: open[0].run.handler, error: open[0].error },
    pairs: pairs.map((pair) => pair.map(({ run }) => run.handler.name)),
  };
}
