import { inspect, styleText } from "node:util";
import { counted, type DispatchRecord, orderingLabel, terminalText, tryRead } from "@hookwell/core";
import type { Outcome } from "@hookwell/ingest";
import type { RunReport } from "@hookwell/worker";

const MAX_LENGTH = 1000;

const COLOURS: [RegExp, Parameters<typeof styleText>[0]][] = [
  [/^(accepted|copied|following|applied|done|reloaded)$/, "green"],
  [/^(rejected|unavailable|dead|error|fatal|crashed)$/, "red"],
  [/^(stale|unordered|retry|lost|warn|retired)$/, "yellow"],
];

/** Formats one line: the time, a word for what happened, and details. The details may contain a sender's text. */
export function line(word: string, ...parts: (string | undefined)[]): string {
  const colour = COLOURS.find(([words]) => words.test(word))?.[1] ?? "dim";
  const paint = (style: typeof colour, text: string) => styleText(style, text, { stream: process.stdout });
  const text = terminalText(parts.filter(Boolean).join("  "));
  const shown = text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
  return `${paint("dim", new Date().toTimeString().slice(0, 8))}  ${paint(colour, word.padEnd(10))}  ${shown}`;
}

export function print(lines: string[]): void {
  if (lines.length > 0) console.log(lines.join("\n"));
}

const CAUSES = {
  full: "ingest is full",
  keys: "its keys could not be looked up",
  provider: "its provider threw an error",
  body_consumed: "its body had been read already",
  not_stored: "Postgres did not store it",
};

export function deliveryLines(source: string, outcome: Outcome): string[] {
  switch (outcome.kind) {
    case "rejected":
      return [line("rejected", source, `${outcome.refusal.code}: ${outcome.refusal.detail}`)];
    case "unavailable":
      return [line("unavailable", source, CAUSES[outcome.cause])];
    case "handshake":
      return [line("handshake", source)];
    default: {
      const stored = outcome.events.map(({ type, key }, index) => {
        const id = outcome.ids[index];
        return line(id ? "accepted" : "duplicate", source, id ? `event ${id}` : undefined, type, `key ${key}`);
      });
      if (outcome.skipped === 0) return stored;
      return [...stored, line("skipped", source, `${counted(outcome.skipped, "event")}, by the source's filter`)];
    }
  }
}

/** An event with no entity has no line. */
export function orderingLines(source: string, records: DispatchRecord[]): string[] {
  return records.flatMap(({ eventId, ordering, reason, entity }) => {
    const label = orderingLabel({ ordering, reason });
    if (!label) return [];
    const says = entity && `${entity.kind} ${entity.id}: ${entity.status ?? "no status"}`;
    const why = reason && reason !== label ? `(${reason.replaceAll("_", " ")})` : undefined;
    return line(label.replace("_", " "), source, `event ${eventId}`, says, why);
  });
}

export function runLine({ handler, eventId, outcome, attempt = 1, durationMs, retryInMs, failure }: RunReport): string {
  const place = failure?.trace.frames.find((frame) => !/node_modules|node:|<anonymous>/.test(frame));
  return line(
    outcome.replace("_", " "),
    handler,
    `event ${eventId}`,
    failure || attempt > 1 ? `attempt ${attempt}` : undefined,
    failure || durationMs === undefined ? undefined : `${Math.round(durationMs)} ms`,
    retryInMs === undefined ? undefined : `again in ${(retryInMs / 1000).toFixed(1)} s`,
    failure?.message,
    place,
  );
}

/** Makes a JSON log line readable. Returns undefined if another line already reports the same thing. */
export function readableOutput(text: string): string | undefined {
  const record: Record<string, unknown> | undefined = tryRead(() => JSON.parse(text));
  if (typeof record?.service !== "string" || typeof record.level !== "string") return text;
  const { level, msg, service, handler, eventId, time, pid, source, runId, attempt, ...fields } = record;
  const isRoutine = handler
    ? msg === `run ${fields.outcome}`
    : level === "info" || msg === "event unordered" || msg === "rejected";
  if (isRoutine) return undefined;
  const about = Object.entries(fields).map(([name, value]) => `${name}=${inspect(value, { breakLength: Infinity })}`);
  const event = eventId ? `event ${eventId}` : undefined;
  return line(terminalText(level), String(handler ?? service), event, String(msg ?? ""), ...about);
}
