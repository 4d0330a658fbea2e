const NS_PER_MS = 1_000_000n;
const NS_PER_SECOND = 1_000_000_000n;

const CALENDAR =
  /^(\d{4})-(\d\d)-(\d\d)(?:[t ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d{1,30}))?)?)? ?(?:z|utc|gmt|([+-])(\d\d)(?::?(\d\d))?)?$/i;
const MAIL_DATE = /^(?:[a-z]{3}, )?(\d\d?) ([a-z]{3}) (\d{4}) (\d\d:.{2,20})$/i;
const EPOCH = /^(\d{1,19})(?:\.(\d{1,9})\d{0,21})?$/;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

export function nsFromMs(ms: number): bigint {
  return BigInt(Math.trunc(ms)) * NS_PER_MS;
}

/** Rounds up. It divides first, because a `number` cannot hold today's nanoseconds exactly. */
export function msNotBefore(ns: bigint): number {
  return Number(ns / NS_PER_MS) + (ns % NS_PER_MS > 0n ? 1 : 0);
}

/** Nanoseconds since 1970 for ISO 8601 text and its looser spellings. A time with no zone is UTC. */
export function parseCalendarTime(text: string): bigint | undefined {
  const match = CALENDAR.exec(text);
  if (!match) return undefined;
  const field = (index: number) => Number(match[index] ?? 0);
  const [year, month, day, hour, minute, second] = [field(1), field(2), field(3), field(4), field(5), field(6)];
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  if (date.getUTCMonth() !== month - 1) return undefined;
  if (hour > 23 || minute > 59 || second > 60 || field(9) > 23 || field(10) > 59) return undefined;
  const offsetMinutes = (match[8] === "-" ? -1 : 1) * (field(9) * 60 + field(10));
  const ms = date.getTime() + ((hour * 60 + minute - offsetMinutes) * 60 + second) * 1000;
  return nsFromMs(ms) + BigInt((match[7] ?? "").slice(0, 9).padEnd(9, "0"));
}

function parseMailDate(text: string): bigint | undefined {
  const [, day = "", monthName = "", year, time] = MAIL_DATE.exec(text) ?? [];
  const month = String(MONTHS.indexOf(monthName.toLowerCase()) + 1);
  return parseCalendarTime(`${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}T${time}`);
}

// The number of digits determines the unit: 12 digits would be the year 5138 in seconds, or 1973 in milliseconds.
function parseEpoch(text: string): bigint | undefined {
  const [, whole, fraction = ""] = EPOCH.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const fractionDigits = whole.length <= 11 ? 9 : whole.length <= 14 ? 6 : whole.length <= 17 ? 3 : 0;
  return BigInt(whole + fraction.padEnd(9, "0").slice(0, fractionDigits));
}

/**
 * Reads a date as text, a Unix time or a Date. Returns nanoseconds since 1970, or undefined if it is not a time.
 *
 * @example
 * parseInstant("1970-01-01T00:00:01.5Z"); // 1_500_000_000n
 */
export function parseInstant(value: unknown): bigint | undefined {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? undefined : nsFromMs(value.getTime());
  if (typeof value !== "string" && typeof value !== "number" && typeof value !== "bigint") return undefined;
  const text = String(value).trim();
  return parseCalendarTime(text) ?? parseEpoch(text) ?? parseMailDate(text);
}

/** ISO 8601 in UTC, with 3, 6 or 9 decimals: as many as the instant needs. */
export function formatInstant(ns: bigint): string {
  const fraction = ((ns % NS_PER_SECOND) + NS_PER_SECOND) % NS_PER_SECOND;
  const seconds = new Date(Number((ns - fraction) / NS_PER_MS)).toISOString().slice(0, -4);
  return `${seconds}${String(fraction)
    .padStart(9, "0")
    .replace(/(000){1,2}$/, "")}Z`;
}

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;
