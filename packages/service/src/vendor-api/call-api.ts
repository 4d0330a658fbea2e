// Sends a provider's requests to its vendor's API. A request names only a path, and redirects are not followed, so the
// API key goes to one host whatever the answers say.

import { setTimeout as sleep } from "node:timers/promises";
import {
  type ApiAnswer,
  type ApiRequest,
  HIGHEST_MAX_BODY_BYTES,
  type ListEvents,
  MIB,
  parseKeepingSpelling,
  parseRetryAfterMs,
} from "@hookwell/core";
import { errorCode } from "../errors.ts";
import { withDeadline } from "../loop.ts";
import { readUpTo, sendKeepingBody } from "../outside-call.ts";
import { VendorApiError } from "./vendor-api-error.ts";

const TIMEOUT_MS = 30_000;
const ATTEMPTS = 3;

/** A longer wait is left to the caller, which can give up its turn meanwhile. */
const LONGEST_WAIT_MS = 5000;

/** Enough for an error message. */
const REFUSAL_BYTES = 16_384;

interface VendorApi extends Pick<ListEvents, "advice" | "rateLimitWaitMs"> {
  /** As in `The stripe API`. */
  name: string;
  baseUrl: string;
}

function urlOf({ baseUrl }: VendorApi, { path, query = {} }: ApiRequest): URL {
  // After the host, `@elsewhere` or `.elsewhere` would name another server.
  if (!path.startsWith("/")) throw new VendorApiError("The provider gave a path that has no leading slash.");
  const url = new URL(baseUrl.replace(/\/+$/, "") + path);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? []].flat()) url.searchParams.append(name, String(value));
  }
  return url;
}

/** How long the vendor wants us to wait. GitHub and GitLab give the limit's end as a time, and Persona in seconds. */
function askedWaitMs({ headers }: Response): number | undefined {
  const retryAfterMs = parseRetryAfterMs(headers.get("retry-after"), Date.now());
  if (retryAfterMs !== undefined) return retryAfterMs;
  const limit = (name: string) => Number(headers.get(`x-ratelimit-${name}`) ?? headers.get(`ratelimit-${name}`) ?? "-");
  const resetMs = limit("reset") * 1000;
  if (limit("remaining") !== 0 || Number.isNaN(resetMs)) return undefined;
  return Math.max(resetMs > 1e12 ? resetMs - Date.now() : resetMs, 0);
}

async function refusal({ name, advice, rateLimitWaitMs }: VendorApi, response: Response): Promise<VendorApiError> {
  const { status } = response;
  // The status and the headers still count if the body breaks off.
  const body = String(await readUpTo(response, REFUSAL_BYTES).catch(() => ""));
  const waitMs = askedWaitMs(response) ?? rateLimitWaitMs?.({ status, body });
  const answered = `${name} answered ${status}`;
  if (status === 429 || (status === 403 && waitMs !== undefined)) {
    return new VendorApiError(`${answered}, because of its rate limit.`, { status, temporary: true, waitMs });
  }
  if (status >= 500 || status === 408) return new VendorApiError(`${answered}.`, { status, temporary: true, waitMs });
  if (status < 400) {
    return new VendorApiError(`${answered}, and redirects are not followed. Check api.baseUrl and any hook.`, {
      status,
    });
  }
  const message = `${answered}. ${advice ?? "Check the API key and its permissions."}`;
  return new VendorApiError(message, { status, unreadable: status === 404 || status === 410 });
}

async function readBody({ name }: VendorApi, response: Response): Promise<Buffer> {
  const body = await readUpTo(response, HIGHEST_MAX_BODY_BYTES);
  if (body.length <= HIGHEST_MAX_BODY_BYTES) return body;
  throw new VendorApiError(`${name} sent an answer of over ${HIGHEST_MAX_BODY_BYTES / MIB} MiB.`, { unreadable: true });
}

async function callOnce(api: VendorApi, request: ApiRequest, stopping: AbortSignal): Promise<ApiAnswer> {
  const url = urlOf(api, request);
  const body = request.body && JSON.stringify(request.body);
  const contentType = body ? { "content-type": "application/json" } : undefined;
  const headers = { accept: "application/json", ...contentType, ...request.headers };
  async function call(signal: AbortSignal): Promise<ApiAnswer> {
    const response = await sendKeepingBody(url, { headers, body, signal });
    if (!response.ok) throw await refusal(api, response);
    const json = parseKeepingSpelling(await readBody(api, response));
    if (!(json instanceof Object)) throw new VendorApiError(`${api.name} answered with no JSON. Check api.baseUrl.`);
    return { json, headers: Object.fromEntries(response.headers) };
  }
  return withDeadline(TIMEOUT_MS, stopping, (signal) =>
    call(signal).catch((error) => {
      if (error instanceof VendorApiError || stopping.aborted) throw error;
      const cause = signal.aborted ? `no answer in ${TIMEOUT_MS / 1000} s` : (errorCode(error) ?? "network error");
      throw new VendorApiError(`${api.name} could not be reached (${cause}).`, { temporary: true });
    }),
  );
}

/** Throws a VendorApiError unless the API answers with JSON. A temporary failure is tried again first. */
export async function callApi(api: VendorApi, request: ApiRequest, signal: AbortSignal): Promise<ApiAnswer> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await callOnce(api, request, signal);
    } catch (error) {
      if (!(error instanceof VendorApiError) || !error.temporary || attempt === ATTEMPTS) throw error;
      const waitMs = Math.max(error.waitMs ?? 0, 250 * attempt);
      if (waitMs > LONGEST_WAIT_MS) throw error;
      await sleep(waitMs, undefined, { signal });
    }
  }
}
