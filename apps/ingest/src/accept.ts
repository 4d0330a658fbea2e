import {
  type Delivery,
  identifyDelivery,
  isRefusal,
  type LiveSecret,
  type NewEvent,
  type Refusal,
  type Reply,
  refuse,
  type Source,
  type Verified,
  withoutCredentials,
} from "@hookwell/core";
import { bodyBytes, type Commits } from "./commits.ts";
import type { Endpoint } from "./endpoints.ts";
import type { Share } from "./read-body.ts";

/** What became of a delivery. */
export type Outcome =
  | { kind: "accepted" | "duplicate"; events: NewEvent[]; ids: (string | null)[]; reply: Reply | undefined }
  | { kind: "handshake"; reply: Reply }
  | { kind: "rejected"; refusal: Refusal }
  | { kind: "unavailable"; cause: "full" | "not_stored" };

export interface Arrival {
  delivery: Delivery;
  receivedAtMs: number;
  trace: string | null;
  /** Its part of the budget for bodies, if it came from a sender. */
  share?: Share;
}

/** Stores the events of a verified delivery. */
export async function acceptDelivery(
  commits: Commits,
  source: Source,
  { delivery, receivedAtMs, trace, share }: Arrival,
  { matched }: Verified,
): Promise<Outcome> {
  const identified = identifyDelivery(source, delivery, (matched[0] as LiveSecret).value);
  if (isRefusal(identified)) return { kind: "rejected", refusal: identified };
  const { events, reply } = identified;
  if (reply && events.length === 0) return { kind: "handshake", reply };
  // A batch's events can far outweigh what was received.
  if (share && !share.growTo(bodyBytes(identified))) return { kind: "unavailable", cause: "full" };

  const headers = JSON.stringify(withoutCredentials(source, delivery.headers));
  const ids = await commits.commit({ source: source.name, receivedAtMs, headers, trace, events });
  if (!ids) return { kind: "unavailable", cause: "not_stored" };
  return { kind: ids.some((id) => id !== null) ? "accepted" : "duplicate", events, ids, reply };
}

export function answerGetHandshake({ source, keys }: Endpoint, query: string): Outcome {
  const reply = source.provider.handshake?.get?.({ query: new URLSearchParams(query), secrets: keys.options });
  if (reply) return { kind: "handshake", reply };
  return { kind: "rejected", refusal: refuse("credentials_invalid", "The handshake's token is missing or wrong.") };
}
