import type { KeyObject } from "node:crypto";
import { type Delivery, isRefusal, type Refusal, refuse } from "../delivery.ts";
import { MAX_OFFERED_SIGNATURES } from "../limits.ts";
import { SetupError } from "../setup-error.ts";
import type { Scheme } from "./scheme.ts";
import { compileSignedContent, type SignedContent, type SignedParts } from "./signed-content.ts";
import { formatTimestamp, parseTimestamp, type TimestampFormat } from "./timestamp.ts";

/** The cryptography of a scheme, apart from where its signature travels. */
export interface Algorithm {
  importKey(secret: string): KeyObject;
  verifyAny(key: KeyObject, content: SignedParts, signatures: readonly Buffer[]): boolean;
  sign(secret: string, content: SignedParts): Buffer;
}

export interface HeaderOptions {
  header: string;
  encoding: "hex" | "base64";
  /** What stands before each signature, such as `sha256=` or `v1=`. */
  prefix?: string;
  /** What stands between the items of a header that holds a list. */
  separator?: string;
  /** In a header of its own, or an item of the signature header, such as `t=`. */
  timestamp?: { header: string; format: TimestampFormat } | { prefix: string; format: TimestampFormat };
  /** An unsigned header with the sender's replay window in seconds, which may narrow the source's. */
  windowHeader?: string;
  /** `{body}` by default. */
  signedContent?: SignedContent;
  /** Set this where a `signedContent` function reads `url`. */
  signsUrl?: boolean;
}

// Buffer.from() skips what it cannot decode, so the spelling is checked first.
const SPELLINGS = { hex: /^(?:[0-9a-f]{2}){1,512}$/i, base64: /^[A-Za-z0-9+/]{2,1024}={0,2}$/ };

function checkTemplate({ signedContent = "{body}", timestamp }: HeaderOptions): void {
  if (typeof signedContent !== "string") return;
  if (!signedContent.includes("{body}")) {
    throw new SetupError("signedContent lacks {body}, so any body would verify. Add it.");
  }
  if (signedContent.includes("{timestamp}") !== Boolean(timestamp)) {
    throw new SetupError("timestamp and {timestamp} in signedContent go together. Give both, or neither.");
  }
}

/** A scheme whose signatures travel in one header. */
export function headerScheme(options: HeaderOptions, algorithm: Algorithm): Scheme {
  checkTemplate(options);
  const { encoding, prefix = "", separator, timestamp, signedContent = "{body}" } = options;
  const header = options.header.toLowerCase();
  const windowHeader = options.windowHeader?.toLowerCase();
  const timeHeader = timestamp && "header" in timestamp ? timestamp.header.toLowerCase() : undefined;
  const timePrefix = timestamp && "prefix" in timestamp ? timestamp.prefix : undefined;
  const compiled = compileSignedContent(signedContent);

  const contentOf = ({ method, query, headers, body }: Delivery, time: string, publicUrl = "") =>
    compiled({ method, query, headers, body, timestamp: time, url: publicUrl + query });

  const valuesAfter = (items: string[], start: string) =>
    items.filter((item) => item.startsWith(start)).map((item) => item.slice(start.length));

  function readTime(delivery: Delivery, items: string[]): { text: string; ms?: number } | Refusal {
    if (!timestamp) return { text: "" };
    const texts = timeHeader ? [delivery.headers[timeHeader] ?? ""] : valuesAfter(items, timePrefix ?? "");
    const text = texts[0] ?? "";
    const ms = texts.every((other) => other === text) ? parseTimestamp(text, timestamp.format) : undefined;
    if (ms !== undefined) return { text, ms };
    const place = timeHeader ? `The ${timeHeader} header` : `The ${timePrefix} item of ${header}`;
    const unit = timestamp.format === "iso" ? "ISO 8601" : `Unix ${timestamp.format}`;
    return refuse("timestamp_invalid", `${place} must hold one time in ${unit}.`);
  }

  return {
    headers: [header],
    signsUrl: options.signsUrl ?? (typeof signedContent === "string" && signedContent.includes("{url}")),
    importKey: algorithm.importKey,

    read(delivery, publicUrl) {
      const value = delivery.headers[header];
      if (value === undefined) return refuse("signature_missing", `The ${header} header is missing.`);
      const items = (separator ? value.split(separator) : [value]).map((item) => item.trim());
      const offered = valuesAfter(items, prefix);
      if (offered.length === 0 || offered.length > MAX_OFFERED_SIGNATURES) {
        const count = separator ? `1 to ${MAX_OFFERED_SIGNATURES} signatures` : "a signature";
        return refuse("signature_malformed", `The ${header} header must hold ${count} as ${prefix}<${encoding}>.`);
      }
      const time = readTime(delivery, items);
      if (isRefusal(time)) return time;
      const signatures = offered.filter((text) => SPELLINGS[encoding].test(text)).map((t) => Buffer.from(t, encoding));
      if (signatures.length === 0) return refuse("signature_malformed", `No signature in ${header} is ${encoding}.`);
      const window = windowHeader && delivery.headers[windowHeader];
      return {
        signedAtMs: time.ms,
        windowSeconds: window && /^0*[1-9]\d*$/.test(window) ? Number(window) : undefined,
        matches: (key) => algorithm.verifyAny(key, contentOf(delivery, time.text, publicUrl), signatures),
      };
    },

    sign(delivery, { secrets, nowMs, publicUrl }) {
      const time = timestamp ? formatTimestamp(nowMs, timestamp.format) : "";
      const content = contentOf(delivery, time, publicUrl);
      const signers = separator ? secrets : secrets.slice(0, 1);
      const items = signers.map((secret) => prefix + algorithm.sign(secret, content).toString(encoding));
      if (timePrefix) items.unshift(timePrefix + time);
      const added = { [header]: items.join(separator), ...(timeHeader && { [timeHeader]: time }) };
      return { ...delivery, headers: { ...delivery.headers, ...added } };
    },
  };
}
