import { type Handler, RetryLaterError, requestedDelayMs, type Source } from "@hookwell/core";
import { callHandler } from "@hookwell/worker";
import { askStub, type FetchCurrentStub } from "./call-tools.ts";

/** Long enough in all for an event that a handler waits for to be delivered meanwhile. */
const RETRY_MS = 50;
const MAX_ATTEMPTS = 15;

/**
 * The handler with its waits taken out, so that one which keeps failing is soon dead. Its secrets are read only when
 * it runs, so that one which a test never reaches needs none.
 */
export function hurried(handler: Handler, source: Source, directory: string, stub?: FetchCurrentStub): Handler {
  return {
    ...handler,
    source,
    schema: undefined,
    rateLimit: undefined,
    retry: { attempts: Math.min(handler.retry.attempts, MAX_ATTEMPTS), delayMs: RETRY_MS, maxDelayMs: RETRY_MS },
    run(context) {
      const { event, entity, tx, signal, log } = context;
      const fetchCurrent = stub && (() => askStub(stub, { event, entity }));
      return callHandler(handler, context, { tx, signal, log, directory, fetchCurrent }).catch((error) => {
        if (requestedDelayMs(error) === undefined) throw error;
        throw new RetryLaterError({ delayMs: RETRY_MS, message: error.message, cause: error.cause });
      });
    },
  };
}
