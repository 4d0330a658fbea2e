import {
  type Forward,
  inflate,
  outgoingScheme,
  PermanentError,
  type RunContext,
  SetupError,
  type WebhookEvent,
} from "@hookwell/core";
import { findSecret, refusalError, requireSecret } from "@hookwell/service";

/** A key or type is the sender's text. Whatever a header cannot carry is percent-encoded, as is `%` itself. */
const headerText = (text: string) => text.replace(/[^!-$&-~]+/g, encodeURIComponent);

interface Target {
  url: URL;
  secrets: string[];
  envelope: boolean;
}

/** Throws a SetupError for a target that could never work. */
export function resolveTarget(forward: Forward, handler: string, directory: string): Target {
  const owner = `Handler "${handler}"`;
  const address = requireSecret(forward.url, { owner, field: "forward's url", directory }).trim();
  const place = { owner, field: "forward's secret", directory };
  const given = [forward.secret].flat();
  const secrets = given.flatMap((secret) => findSecret(secret, place) ?? []);
  // Some may be optional, but one must be set. This throws the error that names the first.
  if (secrets.length === 0) requireSecret(given[0] ?? "", place);
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new SetupError(`${owner}: forward's url must be an http or https URL with no user or password in it.`);
  }
  try {
    for (const secret of secrets) outgoingScheme.importKey(secret);
  } catch {
    throw new SetupError(`${owner}: forward's secret must be base64. Make one: echo whsec_$(openssl rand -base64 32)`);
  }
  return { url, secrets, envelope: forward.envelope ?? false };
}

// Uncompressed, since most frameworks would inflate the body before the app could verify it.
const plainBody = ({ body, headers }: WebhookEvent) => inflate(body, headers) ?? body;

/** The headers are not signed, so an app that must trust the tenant, type or entity reads them here. */
function envelopeOf({ event, entity }: RunContext): Buffer {
  const { type, receivedAt, source, tenant = null, key, origin = "delivery", payload = null } = event;
  const data = {
    source,
    tenant,
    key,
    origin,
    entity: entity ? { ...entity, scope: entity.scope ?? null } : null,
    payload,
    // Otherwise the app would get nothing of a body that is neither JSON nor a form.
    body: event.payload === undefined ? plainBody(event).toString("base64") : undefined,
  };
  return Buffer.from(JSON.stringify({ type, timestamp: receivedAt, data }));
}

export async function forwardEvent(target: Target, context: RunContext): Promise<void> {
  const { event, entity, idempotencyKey, signal } = context;
  const contentType = target.envelope ? "application/json" : event.headers["content-type"];
  const unsigned = {
    ...(contentType && { "content-type": contentType }),
    "user-agent": "Hookwell",
    "webhook-id": idempotencyKey,
    "hookwell-source": event.source,
    "hookwell-event-key": headerText(event.key),
    "hookwell-event-type": headerText(event.type),
    ...(entity && { "hookwell-changed-at": entity.changedAt }),
  };
  const { headers, body } = outgoingScheme.sign(
    { method: "POST", query: "", headers: unsigned, body: target.envelope ? envelopeOf(context) : plainBody(event) },
    { secrets: target.secrets, nowMs: Date.now() },
  );
  const response = await fetch(target.url, {
    method: "POST",
    headers: headers as Record<string, string>,
    body,
    redirect: "manual",
    signal,
  });
  // Only the status matters. The body is not read, because it could be endless.
  await response.body?.cancel().catch(() => {});
  if (response.status === 410)
    throw new PermanentError("The app answered 410, which means that retrying will not help.");
  if (!response.ok) throw refusalError("The app", response);
}
