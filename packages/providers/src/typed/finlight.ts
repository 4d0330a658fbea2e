// finlight adds fields by plan, and may add events, so every type here accepts others too.
import type { EventType, OtherName, Payload, Preset, Source } from "@hookwell/core";
import { finlight as preset } from "../finlight.ts";

export interface FinlightArticleV3 {
  id: string;
  link: string;
  title: string;
  source: { domain: string; type?: string | null; [other: string]: Payload };
  language: string | null;
  summary?: string | null;
  publishedAt: string | null;
  firstSeenAt?: string | null;
  /** The publisher's own time. It does not tell which update is the newest. */
  revisedAt?: string | null;
  availableAt?: string | null;
  media?: Payload;
  countries?: Payload;
  categories?: Payload;
  content?: Payload;
  sentiment?: Payload;
  companies?: Payload;
  events?: Payload;
  [other: string]: Payload;
}

export interface FinlightPayloadV3<Data = FinlightArticleV3> {
  payloadVersion: 3;
  eventId: string;
  event: string;
  occurredAt: string;
  subscriptionId: string;
  changedFields?: string[];
  data: Data;
  [other: string]: Payload;
}

/** The article itself, with no envelope. Its retries continue for hours after a switch to version 3. */
export interface FinlightPayloadV2 {
  payloadVersion?: undefined;
  link: string;
  title: string;
  source: string;
  language: string;
  summary?: string | null;
  publishDate: string;
  createdAt?: string | null;
  isUpdate?: boolean | null;
  revisedDate?: string | null;
  images?: string[] | null;
  countries?: Payload;
  categories?: Payload;
  content?: string | null;
  sentiment?: string | null;
  confidence?: Payload;
  companies?: Payload;
  [other: string]: Payload;
}

export type FinlightEvent =
  | EventType<
      "article.created" | "article.updated",
      FinlightPayloadV3 | FinlightPayloadV2,
      "article",
      "created" | "updated" | OtherName
    >
  | EventType<OtherName, FinlightPayloadV3<Payload>>;

export interface FinlightSource extends Source<FinlightEvent> {}

/**
 * finlight: financial news, in payload versions 2 and 3.
 *
 * The key is `eventId` in version 3, and the body's digest in version 2. Events have no subject. `X-Make-ApiKey` is not
 * checked, and is never stored.
 *
 * Checked against finlight's page on authentication, its version 3 contract, and the contract's examples of a test, an
 * update and a version 2 body, which were read but not run. The tests check the signature with `finlight-client`.
 * Unconfirmed: whether each test from the dashboard has a new id.
 *
 * @example
 * const news = finlight<FinlightEvent>("news", { secrets: env("FINLIGHT_SECRET") });
 */
export const finlight: Preset<Parameters<typeof preset>[1], FinlightSource> = preset;
