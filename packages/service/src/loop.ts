import { setTimeout as sleep } from "node:timers/promises";
import { isSetupError } from "@hookwell/core";

const RETRY_MS = 250;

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

/**
 * Gives `work` a signal that is aborted after `ms`, or together with `stopping`. AbortSignal.any would keep a little
 * memory per call for as long as `stopping` lives.
 */
export async function withDeadline<Result>(
  ms: number,
  stopping: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const ended = new AbortController();
  const stop = () => ended.abort();
  const timer = setTimeout(() => ended.abort(new DOMException("The call took too long.", "TimeoutError")), ms);
  stopping.addEventListener("abort", stop);
  if (stopping.aborted) stop();
  try {
    return await work(ended.signal);
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener("abort", stop);
  }
}

/** Work that a process repeats in the background. */
export interface BackgroundLoop {
  everyMs: number;
  /** Returns `true` if there is more work, and then no pause follows. */
  runOnce(): Promise<unknown>;
}

export interface LoopOptions {
  everyMs: number;
  signal: AbortSignal;
  onError(error: unknown): void;
}

/** Repeats `runOnce` until the signal is aborted. If it returns `true`, there is more work and no pause follows. */
export async function loop({ everyMs, signal, onError }: LoopOptions, runOnce: () => Promise<unknown>): Promise<void> {
  while (!signal.aborted) {
    const more = await runOnce().catch(onError);
    // Random jitter keeps processes that started together from always running at the same moment.
    if (more !== true) await pause(everyMs * (0.8 + Math.random() * 0.2), signal);
  }
}

/** Retries until the work succeeds. It gives up on a SetupError or an aborted signal, and throws the last error. */
export async function retryUntilSuccess<Result>(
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
