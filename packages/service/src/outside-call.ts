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

export interface OutsideRequest {
  headers: Record<string, string>;
  body?: string | Buffer;
  signal: AbortSignal;
}

/** It is a POST if it has a body. A redirect is not followed, because it could lead a secret to another host. */
export function sendKeepingBody(url: string | URL, { headers, body, signal }: OutsideRequest): Promise<Response> {
  const method = body ? "POST" : "GET";
  return fetch(url, { method, headers: { "user-agent": "Hookwell", ...headers }, body, redirect: "manual", signal });
}

/** For a call where only the status matters. The reply's body is not read, because it could be endless. */
export async function sendForStatus(url: URL, request: OutsideRequest): Promise<Response> {
  const response = await sendKeepingBody(url, request);
  await response.body?.cancel().catch(() => {});
  return response;
}

/** Calls a vendor's API. Only a successful reply has a body left to read. */
export async function sendToApi(url: string | URL, request: OutsideRequest): Promise<Response> {
  const response = await sendKeepingBody(url, {
    ...request,
    headers: { accept: "application/json", ...request.headers },
  });
  if (!response.ok) await response.body?.cancel().catch(() => {});
  return response;
}

/** Returns undefined unless it is an http or https URL that `fetch` accepts, which excludes a user and a password. */
export function parseHttpUrl(address: string): URL | undefined {
  const url = URL.parse(address);
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}
