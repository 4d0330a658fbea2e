import { parseRetryAfterMs, retryNoSoonerThan } from "@hookwell/core";

/** Builds the error for another server's error response. It has the `status`, and respects `Retry-After`. */
export function refusalError(who: string, response: Response): Error {
  const { status } = response;
  const message = `${who} answered ${status}.`;
  const delayMs = parseRetryAfterMs(response.headers.get("retry-after"), Date.now());
  return Object.assign(delayMs === undefined ? new Error(message) : retryNoSoonerThan(delayMs, message), {
    status,
  });
}
