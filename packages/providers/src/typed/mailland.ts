// MailLand's signature guide names only these events and fields, so every type here accepts others too.
import type { EventType, OtherName, Payload, Preset, Source } from "@hookwell/core";
import { mailland as preset } from "../mailland.ts";

export interface MailLandEnvelope<Data = Payload> {
  event: string;
  event_id: string;
  data: Data;
  [other: string]: Payload;
}

export type MailLandEvent =
  | EventType<"message.delivered", MailLandEnvelope<{ message_id: string; [other: string]: Payload }>>
  | EventType<"inbound.received", MailLandEnvelope>
  | EventType<OtherName, MailLandEnvelope>;

export interface MailLandSource extends Source<MailLandEvent> {}

/**
 * MailLand: email delivery. It documents no time to order by, so its events have no entity.
 *
 * The key is the body's `event_id`. The subjects are the recipients' addresses, or an inbound message's sender, and
 * `message:<message_id>`.
 *
 * Checked against MailLand's page on signatures. The tests verify its worked example, which is the only published
 * payload that was found. Unconfirmed: its retries, its full list of types, its test events and the fields that hold
 * addresses.
 *
 * @example
 * const mail = mailland<MailLandEvent>("mail", { secrets: env("MAILLAND_SECRET") });
 */
export const mailland: Preset<Parameters<typeof preset>[1], MailLandSource> = preset;
