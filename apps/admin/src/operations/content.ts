import { isUtf8 } from "node:buffer";
import { type Config, type HeaderMap, inflate, parseJson } from "@hookwell/core";
import type { BodyView, HeaderList } from "./schemas/common.ts";

const MAX_SHOWN_BYTES = 256 * 1024;

const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\{\s*\}|\[\s*\]|[{}[\],:]|[^\s"{}[\],:]+/g;

/** The tokens of valid JSON, as they were spelled. */
export function jsonTokens(json: string): string[] {
  return (json.match(JSON_TOKEN) ?? []).map((token) => (token.startsWith('"') ? token : token.replace(/\s/g, "")));
}

/** Lays tokens out without parsing them, so that every number keeps its digits and every key its place. */
export function indentJson(tokens: readonly string[], indent = "  "): string {
  let depth = 0;
  const newLine = (change: number) => {
    depth += change;
    return `\n${indent.repeat(depth)}`;
  };
  const spaced = tokens.map((token) => {
    if (token === "{" || token === "[") return token + newLine(1);
    if (token === "}" || token === "]") return newLine(-1) + token;
    if (token === ",") return token + newLine(0);
    return token === ":" ? ": " : token;
  });
  return spaced.join("");
}

/** Gives a string token its letters back where the sender wrote `\u` escapes. */
export const unescapeToken = (token: string) => (token.startsWith('"') ? JSON.stringify(JSON.parse(token)) : token);

export function viewBody(body: Buffer, headers: HeaderMap): BodyView {
  const content = inflate(body) ?? body;
  const shown = content.subarray(0, MAX_SHOWN_BYTES);
  const view = { bytes: body.length, gzip: content !== body, truncated: shown.length < content.length, pretty: null };
  if (!isUtf8(content)) return { ...view, format: "binary", raw: shown.toString("base64") };
  const raw = shown.toString();
  if (view.truncated) return { ...view, format: "text", raw };
  if (parseJson(content) !== undefined) {
    return { ...view, format: "json", raw, pretty: indentJson(jsonTokens(raw).map(unescapeToken)) };
  }
  if (!/^application\/x-www-form-urlencoded/i.test(headers["content-type"] ?? "")) {
    return { ...view, format: "text", raw };
  }
  const fields = [...new URLSearchParams(raw)].map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return { ...view, format: "form", raw, pretty: fields.join("\n") };
}

// A delivery may have come to the wrong source, or its source may have left the config, so names count as well.
const LOOKS_SECRET = /^(?!.*timestamp).*(?:signature|-sig$|hmac|digest|secret|token|auth)/;

/** Withholds signatures: whoever has a valid one can send its body again. */
export function viewHeaders({ sources }: Config, headers: HeaderMap): HeaderList {
  const signing = new Set(sources.flatMap((source) => source.scheme.headers.map((name) => name.toLowerCase())));
  return Object.keys(headers)
    .sort()
    .map((name) => ({ name, value: signing.has(name) || LOOKS_SECRET.test(name) ? null : String(headers[name]) }));
}
