import { setTimeout as sleep } from "node:timers/promises";
import { isSetupError } from "@hookwell/core";

const RETRY_MS = 250;

/** Sleeps, and wakes early without an error once the signal is aborted. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}

/** Whether the work settled within the time. It goes on either way. */
export async function settlesWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  const over = new AbortController();
  const settled = Promise.allSettled([work]).then(() => true);
  try {
    return await Promise.race([settled, pause(ms, over.signal).then(() => false)]);
  } finally {
    over.abort();
  }
}

export interface LoopOptions {
  everyMs: number;
  signal: AbortSignal;
  onError(error: unknown): void;
}

/** Repeats a bounded piece of work until the signal is aborted. Work that gives `true` has more, and goes on at once. */
export async function loop({ everyMs, signal, onError }: LoopOptions, runOnce: () => Promise<unknown>): Promise<void> {
  while (!signal.aborted) {
    const more = await runOnce().catch(onError);
    // Jitter keeps processes that started together from staying in step.
    if (more !== true) await pause(everyMs * (0.8 + Math.random() * 0.2), signal);
  }
}

/** Tries until the work succeeds, as when a server is away. A SetupError or the signal ends it with the last error. */
export async function persist<Result>(
  { signal, onError }: Omit<LoopOptions, "everyMs">,
  work: () => Promise<Result>,
): Promise<Result> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (isSetupError(error)) throw error;
      onError(error);
      await pause(RETRY_MS, signal);
      if (signal.aborted) throw error;
    }
  }
}
