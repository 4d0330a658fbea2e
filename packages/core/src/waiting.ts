import { setTimeout as sleep } from "node:timers/promises";

/** Sleeps, and wakes early without an error once the signal is aborted. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}

/** Waits up to `ms`, and returns whether the work settled in that time. The work is not cancelled. */
export async function settlesWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  const over = new AbortController();
  const settled = Promise.allSettled([work]).then(() => true);
  try {
    return await Promise.race([settled, pause(ms, over.signal).then(() => false)]);
  } finally {
    over.abort();
  }
}
