import { countsAsAttempt, type Delivery, type Handler, isPermanent } from "@hookwell/core";
import type { MemoryDispatcher, MemoryRun } from "./memory-dispatcher.ts";

/** A run that fails is tried again after each later delivery, as it may only be waiting for an earlier event. */
export async function playDeliveries(
  dispatcher: MemoryDispatcher,
  deliveries: (Delivery & { tenant?: string })[],
  call: (run: MemoryRun, attempt: number, previousStatus: string | undefined) => Promise<unknown>,
): Promise<{ handler: Handler; error: unknown } | undefined> {
  const committed = new Map<string, string | undefined>();
  let open: { run: MemoryRun; attempts: number; error?: unknown }[] = [];

  async function attemptOpenRuns(): Promise<boolean> {
    const tried = open.filter(({ run }) => !dispatcher.isSuperseded(run));
    open = [];
    for (const { run, attempts, error } of tried) {
      if (isPermanent(error) || attempts >= run.handler.retry.attempts) {
        open.push({ run, attempts, error });
        continue;
      }
      const slot = JSON.stringify([run.handler.name, run.latest?.ref]);
      await call(run, attempts + 1, committed.get(slot)).then(
        () => run.latest && committed.set(slot, run.call.entity?.status ?? undefined),
        (error) => open.push({ run, attempts: attempts + Number(countsAsAttempt(error)), error }),
      );
    }
    return open.length < tried.length;
  }

  for (const delivery of deliveries) {
    open.push(...dispatcher.receive(delivery, delivery.tenant).map((run) => ({ run, attempts: 0 })));
    while (await attemptOpenRuns());
  }
  return open[0] && { handler: open[0].run.handler, error: open[0].error };
}
