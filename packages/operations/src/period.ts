import { formatInstant, nsFromMs, parseInstant } from "@hookwell/core";
import { OperationError } from "./operation-error.ts";

const AGE =
  /^-?(\d{1,6}(?:\.\d{1,6})?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:rs?|ours?)?|d(?:ays?)?|w(?:eeks?)?)(?: ago)?$/i;
const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const YEAR_10000_NS = nsFromMs(Date.UTC(10_000, 0));

function ambiguity(text: string): string | undefined {
  if (/^\d\d?[/.-]\d\d?[/.-]\d{2,4}\b/.test(text)) return "could be day first or month first";
  if (/^\d{1,8}(\.\d+)?$/.test(text)) return "is a number with no unit";
  if (/^\d\d?:\d\d/.test(text)) return "has no date";
  return /^-?\d+ ?M$/.test(text) ? "could be minutes or months" : undefined;
}

/** ISO 8601 in UTC for a time or an age as someone typed it. */
export function readTime(field: string, typed: string, nowMs = Date.now()): string {
  const text = typed.trim();
  const [, amount, unit = ""] = AGE.exec(text) ?? [];
  const ageMs =
    text.toLowerCase() === "now" ? 0 : Number(amount) * (UNIT_SECONDS[unit.charAt(0).toLowerCase()] ?? 0) * 1000;
  const ns = Number.isNaN(ageMs)
    ? parseInstant(text.replace(/^(\d{4})[/.](\d\d)[/.]/, "$1-$2-"))
    : nsFromMs(nowMs - ageMs);
  const doubt = ambiguity(text);
  if (!doubt && ns !== undefined && ns < YEAR_10000_NS) return formatInstant(ns < 0n ? 0n : ns);
  throw new OperationError(
    "invalid_request",
    `${field}: "${text}" ${doubt ?? "is not a time"}. Write 2026-03-01T09:30:00Z, 2026-03-01, or an age such as 90m, 6h or 2d.`,
  );
}

export type Period = { since?: string; until?: string };

export function readPeriod(typed: Period, nowMs = Date.now()): Period {
  const since = typed.since && readTime("since", typed.since, nowMs);
  const until = typed.until && readTime("until", typed.until, nowMs);
  if (since && until && Date.parse(since) > Date.parse(until)) {
    throw new OperationError("invalid_request", `since (${since}) is after until (${until}). Swap them.`);
  }
  return { since, until };
}

/** Whether the period would mean other times if it were read later. */
export function hasAge({ since = "", until = "" }: Period): boolean {
  return [since.trim(), until.trim()].some((text) => AGE.test(text) || text.toLowerCase() === "now");
}

/**
 * The period as it was at the moment `asOf`: ages count from then, and it ends then unless it has an end of its own.
 *
 * @example
 * periodAsOf({ since: "1h", asOf: "2026-03-01T09:30Z" }); // From 08:30 until 09:30
 */
export function periodAsOf({ since, until, asOf }: Period & { asOf?: string }): Period {
  const moment = asOf && readTime("asOf", asOf);
  return readPeriod({ since, until: until ?? moment }, moment ? Date.parse(moment) : Date.now());
}
