import { isUtf8 } from "node:buffer";
import {
  type Delivery,
  formatInstant,
  inflate,
  type NewEvent,
  parsePayload,
  readSaying,
  type Saying,
  type Source,
  tryRead,
} from "@hookwell/core";
import { eventsOf } from "./read-draft.ts";

const MAX_EVENTS_SHOWN = 10;

function describeSaying(saying: Saying): string {
  if (saying.kind === "nothing") return "no entity";
  if (saying.kind === "unordered") return `unordered (${saying.reason})`;
  const { kind, id, status, changedAtNs } = saying.update;
  return `${kind} ${id}: ${status ?? "no status"} at ${formatInstant(changedAtNs)}`;
}

/** How Hookwell reads a body. Ingest accepts any that is signed, so its reply shows no slip in a hand-made one. */
export function describeBody(source: Source, delivery: Delivery): string[] {
  const { body, headers } = delivery;
  const describe = (event: NewEvent) => {
    const content = { ...event, source: source.name, receivedAt: new Date(), headers };
    const saying = readSaying(source, { ...content, payload: parsePayload(event.body, headers) });
    return `Read as key ${event.key}, type ${event.type}, ${describeSaying(saying)}.`;
  };
  // The receiver's reply says why a body is refused.
  const events = tryRead(() => eventsOf(source, delivery)) ?? [];
  const lines = events.slice(0, MAX_EVENTS_SHOWN).map(describe);
  if (events.length > lines.length) lines.push(`And ${events.length - lines.length} more.`);
  const problem = !isUtf8(inflate(body) ?? body)
    ? "is not UTF-8"
    : parsePayload(body, headers) === undefined && (body.length === 0 ? "is empty" : "is not valid JSON");
  return problem ? [`Warning: the body ${problem}. It is sent as it is.`, ...lines] : lines;
}
