// Toden publishes no complete list of events or fields, so every type here accepts others too. A field is required
// only if the preset itself depends on it, or Toden's guide shows it.
import type { EventType, OtherName, Payload, Preset, Source } from "@hookwell/core";
import { toden as preset } from "../toden.ts";

export type TodenStatus =
  | "not_started"
  | "in_progress"
  | "processing"
  | "in_review"
  | "awaiting_resubmission"
  | "approved"
  | "declined"
  | "abandoned"
  | "expired"
  | "cancelled"
  | "error"
  | OtherName;

/** The only event that has no envelope. */
export interface TodenStatusUpdate {
  verificationId: string;
  /** Your own id for the person. */
  externalUserId?: string;
  status: TodenStatus;
  changedAt: string;
  summary?: { reason?: string | null; [other: string]: Payload };
  resubmission?: { url?: string; [other: string]: Payload };
  [other: string]: Payload;
}

export interface TodenEnvelope<Data = Payload> {
  id: string;
  event: string;
  /** When the message was made, which may be later than the change. */
  createdAt: string;
  data: Data;
  [other: string]: Payload;
}

export interface TodenResult {
  verificationId: string;
  externalUserId?: string;
  /** `verification.completed` does not always mean approved. */
  status?: TodenStatus;
  reason?: string | null;
  reasonCode?: string | null;
  [other: string]: Payload;
}

export type TodenEvent =
  | EventType<"verification.status_updated", TodenStatusUpdate, "verification", TodenStatus>
  | EventType<`verification.${"completed" | "failed" | "not_found" | "error"}`, TodenEnvelope<TodenResult>>
  | EventType<"api_key.created", TodenEnvelope>
  | EventType<OtherName, TodenEnvelope>;

export interface TodenSource extends Source<TodenEvent> {}

/**
 * Toden, formerly Myaza Trust: identity checks.
 *
 * The key is the envelope's `id`. A status update has no envelope, so its key is the unsigned `X-Myaza-Event-Id`, and
 * its body's digest is a second unique key. The subject is `externalUserId`, and an event that lacks it is found
 * through its `verificationId`.
 *
 * `hookwell rejections retry` ignores `X-Myaza-Replay-Window`. An answer of the API also has a status update's
 * `changedAt` and `summary.reason`.
 *
 * Checked against Toden's guide to verifying webhooks, the types of its React Native SDK, and two integrators' public
 * code. No published payload was found. The tests compute the signature from the published description. Unconfirmed:
 * the format and resolution of `changedAt`, the full list of types, and the retry intervals.
 *
 * @example
 * const kyc = toden<TodenEvent>("kyc", { secrets: env("TODEN_SECRET") });
 */
export const toden: Preset<Parameters<typeof preset>[1], TodenSource> = preset;
