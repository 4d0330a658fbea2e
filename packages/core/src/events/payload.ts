import { parse as parseForm } from "node:querystring";
import { gunzipSync } from "node:zlib";
import type { HeaderMap } from "../delivery.ts";
import { HIGHEST_MAX_BODY_BYTES } from "../limits.ts";
import { parseJson } from "./json.ts";

/** A vendor's parsed JSON or form. A handler's `schema` gives it a type. */
// biome-ignore lint/suspicious/noExplicitAny: as with JSON.parse, callers read fields that only the vendor defines
export type Payload = any;

/**
 * The body without its gzip, or undefined where that is over `maxBytes`. The bytes decide, not `Content-Encoding`:
 * no vendor signs that header, and a captured delivery resent without it must still be the same event.
 */
export function inflate(body: Buffer, maxBytes = HIGHEST_MAX_BODY_BYTES): Buffer | undefined {
  if (body[0] !== 0x1f || body[1] !== 0x8b) return body;
  try {
    return gunzipSync(body, { maxOutputLength: maxBytes });
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE" ? undefined : body;
  }
}

/** JSON whatever the content type says, else a form where it says so, else undefined. */
export function parsePayload(body: Buffer, headers: HeaderMap): Payload {
  const content = inflate(body) ?? body;
  const json = parseJson(content);
  if (json !== undefined || !/^application\/x-www-form-urlencoded/i.test(headers["content-type"] ?? "")) return json;
  return { ...parseForm(content.toString(), "&", "=", { maxKeys: 0 }) };
}
