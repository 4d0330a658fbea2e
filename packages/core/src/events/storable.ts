import { createHash } from "node:crypto";
import { MAX_INDEXED_BYTES } from "../limits.ts";

// Postgres refuses NUL in text, and UTF-8 cannot encode half of a surrogate pair.
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

/** For text that is displayed: replaces the characters that Postgres cannot store, and cuts it to `maxLength`. */
export function storableText(text: string, maxLength = 256): string {
  return text.slice(0, maxLength).replace(UNSTORABLE, "\uFFFD");
}

/** For ids: returns the id if Postgres can index it, and otherwise its hash, so that distinct ids stay distinct. */
export function indexableId(id: string): string {
  if (Buffer.byteLength(id) <= MAX_INDEXED_BYTES && id.search(UNSTORABLE) === -1) return id;
  return `sha256:${createHash("sha256").update(id, "utf16le").digest("hex")}`;
}

/** Ids, types and statuses arrive as text or numbers; anything else counts as missing. */
export function scalarText(value: unknown): string | undefined {
  if (typeof value === "string") return value || undefined;
  return typeof value === "number" || typeof value === "bigint" ? String(value) : undefined;
}

/** Calls a provider's or user's function on a payload of unknown shape. Returns undefined if the function throws. */
export function tryRead<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
