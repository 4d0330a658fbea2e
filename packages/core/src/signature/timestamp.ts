import { parseCalendarTime } from "../instant.ts";

export type TimestampFormat = "seconds" | "milliseconds" | "iso";

// The zone is required. Without it, the end of the time could be presented as the start of the signed body.
const ZONED = /\d(?:z|[+-]\d\d:?\d\d)$/i;

/** Stricter than `Number()`, which would take `1e9`, `0x10` and an empty string. */
export function parseTimestamp(text: string, format: TimestampFormat): number | undefined {
  if (format === "iso") {
    const ns = ZONED.test(text) ? parseCalendarTime(text) : undefined;
    return ns === undefined ? undefined : Number(ns / 1_000_000n);
  }
  if (!/^\d{1,15}$/.test(text)) return undefined;
  return Number(text) * (format === "seconds" ? 1000 : 1);
}

export function formatTimestamp(ms: number, format: TimestampFormat): string {
  if (format === "iso") return new Date(ms).toISOString();
  return String(Math.floor(format === "seconds" ? ms / 1000 : ms));
}
