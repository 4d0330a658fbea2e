import type { Delivery } from "../delivery.ts";
import { invalidConfig } from "../setup-error.ts";

export interface SignedInput extends Delivery {
  /** As the sender spelled it. */
  timestamp: string;
  /** `publicUrl` and the request's own query. */
  url: string;
}

/** Kept in parts, so that a large body is never copied to be signed. */
export type SignedParts = readonly (string | Buffer)[];

/** For a public-key algorithm, which takes its message in one piece. */
export const joinParts = (content: SignedParts) =>
  Buffer.concat(content.map((part) => (typeof part === "string" ? Buffer.from(part) : part)));

/** A template of `{timestamp}`, `{body}`, `{url}`, `{method}` and `{header:name}`, or a function for anything else. */
export type SignedContent = string | ((input: SignedInput) => SignedParts);

function compilePart(part: string): (input: SignedInput) => string | Buffer {
  const name = /^\{(.+)\}$/.exec(part)?.[1];
  if (name === undefined) return () => part;
  if (name === "timestamp" || name === "body" || name === "url" || name === "method") return (input) => input[name];
  if (name.startsWith("header:")) {
    const header = name.slice("header:".length).toLowerCase();
    // Node decodes header bytes as Latin-1, so this gives back the bytes that were sent.
    return (input) => Buffer.from(input.headers[header] ?? "", "latin1");
  }
  throw invalidConfig(`signedContent has ${part}. Use {timestamp}, {body}, {url}, {method} or {header:name}.`);
}

export function compileSignedContent(content: SignedContent): (input: SignedInput) => SignedParts {
  if (typeof content === "function") return content;
  const parts = content
    .split(/(\{[^{}]+\})/)
    .filter(Boolean)
    .map(compilePart);
  return (input) => parts.map((part) => part(input));
}
