import { parseRetryAfterMs } from "@hookwell/core";
import { sendForStatus, traceError } from "@hookwell/service";
import type { Alert } from "./alert.ts";
import type { Destination } from "./destinations/destination.ts";

export const SEND_DEADLINE_MS = 5000;

export interface Failure {
  /** Follows the destination's name. It never quotes the URL, which may be a secret, or the reply. */
  reason: string;
  /** Whether this message would be refused again. */
  isFinal?: boolean;
  retryAfterMs?: number;
}

/** Makes one request. Returns undefined if the destination accepted the alert, and never throws. */
export async function send(destination: Destination, alert: Alert, cutOff?: AbortSignal): Promise<Failure | undefined> {
  const timeout = AbortSignal.timeout(SEND_DEADLINE_MS);
  const signal = cutOff ? AbortSignal.any([timeout, cutOff]) : timeout;
  try {
    const { headers, body } = destination.format(alert);
    const request = { headers: { "content-type": "application/json", ...headers }, body, signal };
    const response = await sendForStatus(destination.url, request);
    if (response.ok) return undefined;
    return {
      reason: `answered ${response.status}`,
      isFinal: response.status === destination.finalStatus,
      retryAfterMs: parseRetryAfterMs(response.headers.get("retry-after"), Date.now()),
    };
  } catch (error) {
    if (cutOff?.aborted) return { reason: "did not answer before the drain had to end" };
    if (signal.aborted) return { reason: `did not answer within ${SEND_DEADLINE_MS / 1000} seconds` };
    const { code } = traceError(error);
    return { reason: `could not be reached${code ? ` (${code})` : ""}` };
  }
}
