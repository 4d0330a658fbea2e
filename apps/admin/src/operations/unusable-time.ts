// A changedAt that could not be used may be any part of a payload. So it is never stored: it is read from the body when
// it is shown, and is encrypted, erased and pruned with that body.
import { inspect } from "node:util";
import { type EventId, isSetupError, type OrderingReason, readFaultyTime } from "@hookwell/core";
import type { Parts } from "@hookwell/operations";
import { type EventRow, readEventContent } from "../queries/read-events.ts";

const MAX_LENGTH = 100;

interface Dispatched extends Pick<EventRow, "source" | "tenant" | "key" | "type" | "receivedAt"> {
  id: EventId;
  reason: OrderingReason | null;
}

/** Quotes the changedAt that made an event `unordered`. Null for any other event, and if the value cannot be read now. */
export async function quoteUnusableTime({ sql, keyring, config }: Parts, event: Dispatched): Promise<string | null> {
  const { id, reason, tenant, key, type, receivedAt } = event;
  if (reason !== "time_unreadable" && reason !== "time_ahead") return null;
  const source = config.sources.find(({ name }) => name === event.source);
  // A timeline needs no encryption key otherwise, so a missing key must not hide it.
  const content = await readEventContent(sql, keyring, id).catch((error) =>
    isSetupError(error) ? undefined : Promise.reject(error),
  );
  if (!source || !content?.body) return null;
  const stored = { tenant: tenant || undefined, key, type, receivedAt, body: content.body, headers: content.headers };
  const value = readFaultyTime(source, stored, reason);
  if (value === undefined) return null;
  const text = inspect(value, { depth: 0, breakLength: Number.POSITIVE_INFINITY });
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
}
