import { randomUUID } from "node:crypto";
import { MAX_JSON_DEPTH } from "../limits.ts";

const utf8 = new TextDecoder();
const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return at;
  }
  return text.length;
}

// Node 20's JSON.parse gives a reviver no source text, so numbers that it would round are quoted beforehand.
function parseKeeping(body: Buffer, quote: (digits: string) => string | undefined): unknown {
  const text = utf8.decode(body);
  const pieces: string[] = [];
  let copied = 0;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at] as string;
    if (char === '"') at = closingQuote(text, at);
    else if (char === "}" || char === "]") depth--;
    else if (char === "{" || char === "[") {
      if (++depth > MAX_JSON_DEPTH) return undefined;
    } else if (char === "-" || (char >= "0" && char <= "9")) {
      NUMBER.lastIndex = at;
      const digits = NUMBER.exec(text)?.[0] ?? char;
      const quoted = quote(digits);
      if (quoted !== undefined) {
        pieces.push(text.slice(copied, at), quoted);
        copied = at + digits.length;
      }
      at += digits.length - 1;
    }
  }
  try {
    return JSON.parse(pieces.join("") + text.slice(copied));
  } catch {
    return undefined;
  }
}

/** Undefined for a body that is not JSON or is nested too deeply. Integers too large for a number become strings. */
export function parseJson(body: Buffer): unknown {
  const isUnsafe = (digits: string) => /^-?[1-9]\d{15,}$/.test(digits) && !Number.isSafeInteger(Number(digits));
  return parseKeeping(body, (digits) => (isUnsafe(digits) ? `"${digits}"` : undefined));
}

/** Parses a batch, and writes its items with every number spelled as it came. */
export function parseBatch(body: Buffer): { payload: unknown; serialize(item: unknown): Buffer } {
  const mark = randomUUID();
  const marked = new RegExp(`"${mark}([^"]+)"`, "g");
  return {
    payload: parseKeeping(body, (digits) => (String(Number(digits)) === digits ? undefined : `"${mark}${digits}"`)),
    serialize: (item) => Buffer.from(JSON.stringify(item ?? null).replace(marked, "$1")),
  };
}
