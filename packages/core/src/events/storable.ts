import { createHash } from "node:crypto";
import { MAX_INDEXED_BYTES } from "../limits.ts";

// Postgres refuses NUL in text, and UTF-8 has no spelling for half a surrogate pair.
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

/** Text for display: what Postgres cannot hold is replaced, and the rest is cut to `maxLength`. */
export function storableText(text: string, maxLength = 256): string {
  return text.slice(0, maxLength).replace(UNSTORABLE, "\uFFFD");
}

/** Text for identity: itself where Postgres can index it, else its hash, so that distinct ids stay distinct. */
export function indexableId(id: string): string {
  if (Buffer.byteLength(id) <= MAX_INDEXED_BYTES && id.search(UNSTORABLE) === -1) return id;
  return `sha256:${createHash("sha256").update(id, "utf16le").digest("hex")}`;
}

/** Ids, types and statuses arrive as text or numbers; anything else counts as missing. */
export function scalarText(value: unknown): string | undefined {
  if (typeof value === "string") return value || undefined;
  return typeof value === "number" || typeof value === "bigint" ? String(value) : undefined;
}

/** Asks a provider or user function about a payload of any shape. One that throws has no answer. */
export function tryRead<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
