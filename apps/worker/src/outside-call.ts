import { parseRetryAfterMs, RetryLaterError } from "@hookwell/core";

/** The error for another server's refusal: one that honours its `Retry-After`, and tells a handler the `status`. */
export function refusalError(who: string, response: Response): Error {
  const { status } = response;
  const message = `${who} answered ${status}.`;
  const delayMs = parseRetryAfterMs(response.headers.get("retry-after"), Date.now());
  return Object.assign(delayMs === undefined ? new Error(message) : new RetryLaterError({ delayMs, message }), {
    status,
  });
}
