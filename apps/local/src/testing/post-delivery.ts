import { SetupError, type Source } from "@hookwell/core";
import { readUpTo } from "@hookwell/service";
import type { SignedDelivery } from "../sign-delivery.ts";
import { deliveryPath } from "./signing-tenant.ts";

export interface Answer {
  status: number;
  headers: Headers;
  /** The start of the reply's body. */
  text: string;
  ms: number;
}

/** Longer than nearly any vendor waits. */
const TIMEOUT_MS = 15_000;
const MAX_REPLY_BYTES = 64 * 1024;

/** A bare origin gets Hookwell's path for the source. Any other URL is the endpoint itself. */
export function endpointUrl(url: string, source: Source, tenant?: string): URL {
  const isOrigin = /^https?:\/\/[^/?#]+\/?$/i.test(url);
  return isOrigin ? new URL(deliveryPath(source, tenant), url) : new URL(url);
}

function explain(error: Error, { origin }: URL): string {
  if (error.name === "TimeoutError") return `${origin} gave no answer within ${TIMEOUT_MS / 1000} s.`;
  const { code, message } = Object(error.cause ?? error);
  if (code === "ECONNREFUSED") return `Nothing is listening at ${origin}. Start \`hookwell dev\`, or check --url.`;
  return `The request to ${origin} failed: ${String(message || code).trim()}.`;
}

/** Posts a delivery. Like a vendor, it follows no redirect. Throws a SetupError if there is no reply. */
export async function postDelivery(endpoint: URL, { path, method, headers, body }: SignedDelivery): Promise<Answer> {
  // Signing may have added to the query.
  const url = new URL(new URL(path, endpoint).search, endpoint);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const request = new Request(url, { method, headers, body, redirect: "manual", signal });
    const startedAt = performance.now();
    const response = await fetch(request);
    const text = (await readUpTo(response, MAX_REPLY_BYTES)).toString();
    return { status: response.status, headers: response.headers, text, ms: Math.round(performance.now() - startedAt) };
  } catch (error) {
    throw new SetupError(explain(error as Error, url));
  }
}
