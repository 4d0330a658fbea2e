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

/** Stops reading once the body is over `maxBytes`, because it could be endless. The result is then over that size too. */
export async function readUpTo(response: Response, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > maxBytes) break;
  }
  return Buffer.concat(chunks);
}
