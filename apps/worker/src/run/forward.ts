import {
  type Forward,
  inflate,
  PermanentError,
  type RunContext,
  SetupError,
  signOutgoing,
  type WebhookEvent,
} from "@hookwell/core";
import { parseHttpUrl, refusalError, requireSecret, resolveOutgoingSecrets, sendForStatus } from "@hookwell/service";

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
  const secrets = resolveOutgoingSecrets(forward.secret, { owner, field: "forward's secret", directory });
  const url = parseHttpUrl(address);
  if (!url) {
    throw new SetupError(`${owner}: forward's url must be an http or https URL with no user or password in it.`);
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
    "webhook-id": idempotencyKey,
    "hookwell-source": event.source,
    "hookwell-event-key": headerText(event.key),
    "hookwell-event-type": headerText(event.type),
    ...(entity && { "hookwell-changed-at": entity.changedAt }),
    ...(entity?.version && { "hookwell-entity-version": String(entity.version) }),
  };
  const body = target.envelope ? envelopeOf(context) : plainBody(event);
  const headers = signOutgoing(unsigned, body, target.secrets);
  const response = await sendForStatus(target.url, { headers, body, signal });
  if (response.status === 410)
    throw new PermanentError("The app answered 410, which means that retrying will not help.");
  if (!response.ok) throw refusalError("The app", response);
}
