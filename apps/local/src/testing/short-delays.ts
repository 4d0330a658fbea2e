import {
  type AnyHandler,
  countsAsAttempt,
  type Enqueue,
  isPermanent,
  type LatestEntity,
  RetryLaterError,
  type RunContext,
  requestedDelayMs,
  type Source,
  type TaskContext,
} from "@hookwell/core";
import { errorMessage } from "@hookwell/service";
import { type Call, callBatchHandler, callHandler } from "@hookwell/worker";
import { askStub, type FetchCurrentStub } from "./call-tools.ts";
import { findSource } from "./read-draft.ts";

const RETRY_MS = 50;
const MAX_ATTEMPTS = 15;

export interface ShortDelayTools {
  sources: readonly Source[];
  directory: string;
  fetchCurrent?: FetchCurrentStub;
  /** Hears the delay that a handler asked for, if it chose to wait without using an attempt. */
  onDeferral(handler: string, delayMs: number): void;
  /** Whether the test is waiting in `drain` or `advance`. */
  isDraining(): boolean;
}

/** Each call here is a context that the worker has made. */
const enqueueFor = (call: Call & { enqueue: Enqueue }) => call.enqueue;

/**
 * Returns the handler with short delays, so that a run which keeps failing is soon dead. Its secrets are read only when
 * it runs, so a handler that the test never triggers needs no secrets.
 */
export function withShortDelays(handler: AnyHandler, tools: ShortDelayTools): AnyHandler {
  const { sources, directory, fetchCurrent: stub, onDeferral, isDraining } = tools;
  function shortenDelay(error: Error): never {
    const delayMs = requestedDelayMs(error);
    if (delayMs === undefined) throw error;
    const [{ message, cause }, countAttempt] = [error, countsAsAttempt(error)];
    if (!countAttempt) onDeferral(handler.name, delayMs);
    throw new RetryLaterError({ delayMs: RETRY_MS, message, cause, countAttempt });
  }

  /**
   * Until the test drains, it may still be preparing what the run needs. So a retry that starts before then uses no
   * attempt. A first attempt always counts, so that a handler without retries dies as it would in production.
   */
  async function attempt(runs: readonly { attempt: number }[], call: () => unknown): Promise<unknown> {
    const isFree = !isDraining() && runs.every((run) => run.attempt > 1);
    try {
      return await call();
    } catch (error) {
      if (!isFree || isPermanent(error) || !countsAsAttempt(error)) shortenDelay(error as Error);
      throw new RetryLaterError({ delayMs: RETRY_MS, message: errorMessage(error), countAttempt: false });
    }
  }

  const retry = { attempts: Math.min(handler.retry.attempts, MAX_ATTEMPTS), delayMs: RETRY_MS, maxDelayMs: RETRY_MS };
  if (!handler.source) {
    const run = (context: TaskContext) => attempt([context], () => handler.run(context));
    return { ...handler, rateLimit: undefined, retry, run };
  }
  return {
    ...handler,
    source: findSource(sources, handler.source.name),
    schema: undefined,
    rateLimit: undefined,
    retry,
    batch: handler.batch && { ...handler.batch, maxWaitMs: Math.min(handler.batch.maxWaitMs, RETRY_MS) },
    run(context: RunContext) {
      const { event, entity, tx, signal, log } = context;
      const fetchCurrent = stub && (() => askStub(stub, { event, entity }));
      const given = { tx, signal: () => signal, log, directory, fetchCurrent, enqueueFor };
      return attempt([context], () => callHandler(handler, context, given));
    },
    runBatch:
      handler.runBatch &&
      (({ runs, ...tools }) => {
        const calls = runs.map((run) => ({ ...run, previousStatus: (run.entity as LatestEntity)?.previousStatus }));
        const given = { ...tools, signal: () => tools.signal, directory, enqueueFor };
        return attempt(runs, () => callBatchHandler(handler, calls, given));
      }),
  };
}
