// One call to the vendor's API. A failure becomes one of our own sentences, because it is shown and logged, and an
// error from `tenants.api` or from the network may quote a secret.
import {
  formatInstant,
  isSetupError,
  parseInstant,
  parsePayload,
  requestedDelayMs,
  type Source,
  scalarText,
  storableText,
  tryRead,
  type VendorStatus,
  type WebhookEvent,
} from "@hookwell/core";
import { type ApiAccess, errorCode, findApiAccess, requestCurrent, traceError, withDeadline } from "@hookwell/service";
import type { CallFailure } from "./back-off.ts";
import type { DueCheck } from "./planned-checks.ts";

export const CALL_TIMEOUT_MS = 10_000;

interface Question {
  entity: NonNullable<DueCheck["entity"]>;
  /** The vendor's newest event about it, from which some providers build the request. */
  event: Omit<WebhookEvent, "payload"> | undefined;
  signal: AbortSignal;
}

const aboutEntity = (problem: string): CallFailure => ({ problem, affectsKey: false });
const aboutKey = (problem: string): CallFailure => ({ problem, affectsKey: true });

function describeFailure(api: string, error: unknown): CallFailure {
  const { status } = Object(error);
  if (typeof status !== "number")
    return aboutKey(
      `${api} gave no usable answer (${errorCode(error) ?? (error instanceof DOMException ? error.name : traceError(error).class)}).`,
    );
  const retryAfterMs = requestedDelayMs(error);
  const isKeyRefused = status === 401 || status === 403;
  const isAboutEntity = status >= 400 && status < 500 && !isKeyRefused && status !== 408 && status !== 429;
  const problem = `${api} answered ${status}.${isKeyRefused ? " Check the API key." : ""}`;
  return { problem, affectsKey: !isAboutEntity || retryAfterMs !== undefined, retryAfterMs };
}

async function ask(source: Source, directory: string, { entity, event, signal }: Question) {
  const { provider } = source;
  const { kind, id, scope, tenant, state } = entity;
  const api = `The ${provider.name} API`;
  // The user's lookup cannot be cancelled, and must not hold the source's turn for ever.
  const abandoned = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  let access: ApiAccess;
  try {
    access = await Promise.race([abandoned, findApiAccess(source, tenant || undefined, directory)]);
  } catch (error) {
    if (tenant && source.options.tenants?.api)
      return aboutKey("tenants.api failed, or returned no key for the tenant.");
    return aboutKey(isSetupError(error) ? error.message : "The source has no usable api.key.");
  }

  const { status, conflict, changedAtNs } = state;
  const subject = event && {
    event: { ...event, payload: parsePayload(event.body, event.headers) },
    entity: { kind, id, scope: scope || undefined, status, conflict, changedAt: formatInstant(changedAtNs) },
  };
  const request =
    subject && tryRead(() => provider.fetchCurrent?.request({ ...subject, key: access.key, baseUrl: access.baseUrl }));
  if (!request) return aboutEntity(`${api} does not serve this entity, or the event that names it has been pruned.`);

  const askedAtMs = Date.now();
  try {
    const { raw, body } = await requestCurrent(source, request, signal);
    const answered = scalarText(tryRead(() => provider.fetchCurrent?.status(raw)));
    // Storing it would replace a known status with none.
    if (answered === undefined) return aboutEntity(`${api} answered with no status.`);
    const vendorsTime = parseInstant(tryRead(() => provider.fetchCurrent?.changedAt?.(raw)));
    return { status: storableText(answered), changedAtNs: vendorsTime, askedAtMs, body };
  } catch (error) {
    return describeFailure(api, error);
  }
}

/** Never throws, and takes `CALL_TIMEOUT_MS` at most. */
export function askVendor(
  source: Source,
  directory: string,
  question: Question,
): Promise<(VendorStatus & { body: Buffer }) | CallFailure> {
  return withDeadline(CALL_TIMEOUT_MS, question.signal, (signal) => ask(source, directory, { ...question, signal }));
}
