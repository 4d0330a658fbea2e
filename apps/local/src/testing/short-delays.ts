import {
  countsAsAttempt,
  type Handler,
  type LatestEntity,
  RetryLaterError,
  requestedDelayMs,
  type Source,
} from "@hookwell/core";
import { callBatchHandler, callHandler } from "@hookwell/worker";
import { askStub, type FetchCurrentStub } from "./call-tools.ts";

/** The retries together last long enough for a test to deliver an event that the handler is waiting for. */
const RETRY_MS = 50;
const MAX_ATTEMPTS = 15;

function shortenDelay(error: Error): never {
  if (requestedDelayMs(error) === undefined) throw error;
  const { message, cause } = error;
  throw new RetryLaterError({ delayMs: RETRY_MS, message, cause, countAttempt: countsAsAttempt(error) });
}

/**
 * Returns the handler with short delays, so that a run which keeps failing is soon dead. Its secrets are read only when
 * it runs, so a handler that the test never triggers needs no secrets.
 */
export function withShortDelays(handler: Handler, source: Source, directory: string, stub?: FetchCurrentStub): Handler {
  return {
    ...handler,
    source,
    schema: undefined,
    rateLimit: undefined,
    retry: { attempts: Math.min(handler.retry.attempts, MAX_ATTEMPTS), delayMs: RETRY_MS, maxDelayMs: RETRY_MS },
    batch: handler.batch && { ...handler.batch, maxWaitMs: Math.min(handler.batch.maxWaitMs, RETRY_MS) },
    run(context) {
      const { event, entity, tx, signal, log } = context;
      const fetchCurrent = stub && (() => askStub(stub, { event, entity }));
      return callHandler(handler, context, { tx, signal: () => signal, log, directory, fetchCurrent }).catch(
        shortenDelay,
      );
    },
    runBatch:
      handler.runBatch &&
      (({ runs, ...tools }) => {
        const calls = runs.map((run) => ({ ...run, previousStatus: (run.entity as LatestEntity)?.previousStatus }));
        return callBatchHandler(handler, calls, { ...tools, signal: () => tools.signal, directory }).catch(
          shortenDelay,
        );
      }),
  };
}
