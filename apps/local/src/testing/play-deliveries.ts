import { type AnyHandler, countsAsAttempt, type Delivery, isPermanent, type NewTask } from "@hookwell/core";
import { callOfTask, type OfflineCall } from "./call-tools.ts";
import type { MemoryDispatcher, MemoryRun } from "./memory-dispatcher.ts";

type Tasks = readonly NewTask<OfflineCall>[];

interface OpenRun {
  run: MemoryRun;
  dispatcher?: MemoryDispatcher;
  attempts: number;
  error?: unknown;
}

/**
 * A run that fails is tried again after each later delivery, as it may only be waiting for an earlier event. No time
 * passes, so only tasks without a delay run, and only those among `handlers`.
 */
export async function playDeliveries(
  handlers: readonly AnyHandler[],
  deliveries: (Delivery & { dispatcher: MemoryDispatcher; tenant?: string })[],
  call: (handler: AnyHandler, call: OfflineCall) => Promise<{ tasks: Tasks }>,
): Promise<{ handler: AnyHandler; error: unknown } | undefined> {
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

  /** Returns whether any run has ended. */
  async function attemptOpenRuns(): Promise<boolean> {
    const tried = open.filter(({ run, dispatcher }) => !dispatcher?.isSuperseded(run));
    let hasEnded = false;
    open = [];
    for (const one of tried) {
      const { run, attempts } = one;
      if (isPermanent(one.error) || attempts >= run.handler.retry.attempts) {
        open.push(one);
        continue;
      }
      const slot = JSON.stringify([run.handler.name, run.latest?.ref]);
      await call(run.handler, { ...run.call, attempt: attempts + 1, previousStatus: committed.get(slot) }).then(
        ({ tasks }) => {
          hasEnded = true;
          if (run.latest) committed.set(slot, run.call.entity?.status ?? undefined);
          addTasks(tasks);
        },
        (error) => open.push({ ...one, attempts: attempts + Number(countsAsAttempt(error)), error }),
      );
    }
    return hasEnded;
  }

  for (const { dispatcher, ...delivery } of deliveries) {
    open.push(...dispatcher.receive(delivery, delivery.tenant).map((run) => ({ run, dispatcher, attempts: 0 })));
    while (await attemptOpenRuns());
  }
  return open[0] && { handler: open[0].run.handler, error: open[0].error };
}
