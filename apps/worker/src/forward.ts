import { type Forward, hmac, inflate, PermanentError, type RunContext, SetupError } from "@hookwell/core";
import { requireSecret } from "@hookwell/service";
import { refusalError } from "./outside-call.ts";

const standardWebhooks = hmac({
  algorithm: "sha256",
  encoding: "base64",
  key: { encoding: "base64", prefix: "whsec_" },
  header: "webhook-signature",
  prefix: "v1,",
  timestamp: { header: "webhook-timestamp", format: "seconds" },
  signedContent: "{header:webhook-id}.{timestamp}.{body}",
});

/** A key or type is the sender's text. Whatever a header cannot carry is percent-encoded, as is `%` itself. */
const headerText = (text: string) => text.replace(/[^!-$&-~]+/g, encodeURIComponent);

/** Throws a SetupError for a target that could never work. */
export function resolveTarget(forward: Forward, handler: string, directory: string): { url: URL; secret: string } {
  const owner = `Handler "${handler}"`;
  const address = requireSecret(forward.url, { owner, field: "forward's url", directory }).trim();
  const secret = requireSecret(forward.secret, { owner, field: "forward's secret", directory });
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new SetupError(`${owner}: forward's url must be an http or https URL with no user or password in it.`);
  }
  try {
    standardWebhooks.importKey(secret);
  } catch {
    throw new SetupError(`${owner}: forward's secret must be base64. Make one: echo whsec_$(openssl rand -base64 32)`);
  }
  return { url, secret };
}

export async function forwardEvent(target: { url: URL; secret: string }, context: RunContext): Promise<void> {
  const { event, entity, idempotencyKey, signal } = context;
  const contentType = event.headers["content-type"];
  const unsigned = {
    ...(contentType && { "content-type": contentType }),
    "user-agent": "Hookwell",
    "webhook-id": idempotencyKey,
    "hookwell-source": event.source,
    "hookwell-event-key": headerText(event.key),
    "hookwell-event-type": headerText(event.type),
    ...(entity && { "hookwell-changed-at": entity.changedAt }),
  };
  // Without its gzip, since most frameworks would inflate the body before the app could verify it.
  const { headers, body } = standardWebhooks.sign(
    { method: "POST", query: "", headers: unsigned, body: inflate(event.body) ?? event.body },
    { secrets: [target.secret], nowMs: Date.now() },
  );
  const response = await fetch(target.url, {
    method: "POST",
    headers: headers as Record<string, string>,
    body,
    redirect: "manual",
    signal,
  });
  // The status is the answer. A reply's body could be endless.
  await response.body?.cancel().catch(() => {});
  if (response.status === 410) throw new PermanentError("The app answered 410: it wants no more of these.");
  if (!response.ok) throw refusalError("The app", response);
}
