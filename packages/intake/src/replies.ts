import type { Refusal, Source } from "@hookwell/core";
import type { Outcome } from "./accept.ts";

export interface Answer {
  status: number;
  headers?: Record<string, string>;
  body?: string;
}

const json = (status: number, body: object, headers?: Record<string, string>): Answer => ({
  status,
  headers: { "content-type": "application/json", ...headers },
  body: JSON.stringify(body),
});

export const unavailable = (detail: string) => json(503, { code: "unavailable", detail }, { "retry-after": "5" });

const ACCEPTED = json(200, { status: "accepted" });
const DUPLICATE = json(200, { status: "duplicate" });
export const NOT_STORED = unavailable("The delivery could not be stored. Send it again.");
export const BODY_CONSUMED = unavailable(
  "The app read the body before Hookwell could. The app's log says how to fix that.",
);
const UNAVAILABLE = {
  not_stored: NOT_STORED,
  provider: NOT_STORED,
  body_consumed: BODY_CONSUMED,
  full: unavailable("Too many deliveries are in flight. Send this one again."),
  keys: unavailable("The keys that verify this delivery could not be looked up. Send it again."),
};
export const STOPPING = unavailable("This server is stopping. Send the delivery again.");
export const unknownSource = (ingestPath: string) =>
  json(404, { code: "unknown_source", detail: `No source is at this path. Deliveries go to ${ingestPath}/<source>.` });
export const UNKNOWN_SOURCE = unknownSource("/webhooks");

export function methodNotAllowed(allow: string): Answer {
  return json(405, { code: "method_not_allowed", detail: `This source takes ${allow}.` }, { allow });
}

// Twilio and Amazon SNS send Basic credentials only after a 401 that asks for them.
const BASIC_CHALLENGE = { "www-authenticate": 'Basic realm="webhooks", charset="UTF-8"' };

function refused({ code, detail }: Refusal, source: Source): Answer {
  if (code === "body_too_large") return json(413, { code, detail });
  if (code === "unknown_tenant") return json(404, { code, detail });
  return json(401, { code, detail }, source.options.basicAuth && BASIC_CHALLENGE);
}

export function answerFor(outcome: Outcome, source: Source): Answer {
  if (outcome.kind === "rejected") return refused(outcome.refusal, source);
  if (outcome.kind === "unavailable") return UNAVAILABLE[outcome.cause];
  return outcome.reply ?? (outcome.kind === "accepted" ? ACCEPTED : DUPLICATE);
}
