// Finds the body of a request that the host has read already. A signature covers the bytes that were sent, so a copy
// counts only if nothing suggests that it differs from them. A parsed body is never serialised again.
import type { IncomingMessage } from "node:http";
import { type HeaderMap, inflate, tryRead } from "@hookwell/core";

type ReadRequest = IncomingMessage & { rawBody?: unknown; body?: unknown };

const PLACES: ((incoming: ReadRequest) => unknown)[] = [
  // Google Cloud and Firebase functions, and NestJS with `rawBody: true`.
  (incoming) => incoming.rawBody,
  // Vercel's helpers put the bytes back for one more reader.
  (incoming) => incoming.read(),
  // express.raw() and express.text(). On Vercel this is a getter that can throw.
  (incoming) => tryRead(() => incoming.body),
];

/** Decoding leaves U+FFFD for a broken character. Dropping a byte order mark or using another charset changes the length. */
const isReversible = (text: string, headers: HeaderMap) => "content-length" in headers && !text.includes("\uFFFD");

function toSentBytes(copy: unknown, headers: HeaderMap): Buffer | undefined {
  const isUsable = copy instanceof Uint8Array || (typeof copy === "string" && isReversible(copy, headers));
  if (!isUsable) return undefined;
  const bytes = Buffer.isBuffer(copy) ? copy : Buffer.from(copy);
  if (bytes.length !== Number(headers["content-length"] ?? bytes.length)) return undefined;
  // Body parsers decompress a body before they keep it.
  const wasInflated = isCompressed(headers) && inflate(bytes, headers, 1) === bytes;
  return wasInflated ? undefined : bytes;
}

export const isCompressed = (headers: IncomingMessage["headers"]) =>
  /^(?:gzip|deflate|br)$/i.test(headers["content-encoding"] ?? "");

/** Returns "unread" if the body can still be read from the request, and "lost" if no exact copy of it is left. */
export function findKeptBody(incoming: ReadRequest): Buffer | "unread" | "lost" {
  if (incoming.aborted) return "unread";
  if (!incoming.readableDidRead) return incoming.readableEnded ? Buffer.alloc(0) : "unread";
  // A copy may be incomplete while its reader is still at work.
  if (!incoming.readableEnded) return "lost";
  for (const place of PLACES) {
    const bytes = toSentBytes(place(incoming), incoming.headers as HeaderMap);
    if (bytes) return bytes;
  }
  return "lost";
}
