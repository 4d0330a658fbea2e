import type { KeyObject } from "node:crypto";
import { functionShape } from "../config/check.ts";
import { is } from "../config/shape.ts";
import { type Delivery, isRefusal, refuse } from "../delivery.ts";
import { MAX_OFFERED_SIGNATURES } from "../limits.ts";
import { invalidConfig } from "../setup-error.ts";
import type { Scheme } from "./scheme.ts";
import { compileSignedContent, type SignedContent, type SignedParts } from "./signed-content.ts";
import {
  firstHeader,
  type HeaderNames,
  lowerCased,
  signedTime,
  type TimestampOptions,
  valuesAfter,
} from "./signed-time.ts";

/** The cryptography of a scheme, apart from where its signature travels. */
export interface Algorithm {
  importKey(secret: string): KeyObject;
  verifyAny(key: KeyObject, content: SignedParts, signatures: readonly Buffer[]): boolean;
  sign(secret: string, content: SignedParts): Buffer;
}

export interface HeaderOptions {
  header: HeaderNames;
  encoding: "hex" | "base64";
  /** The text before each signature, such as `sha256=` or `v1=`. */
  prefix?: string;
  /** The text between the items, if the header holds a list. It may hold up to 16 signatures. */
  separator?: string;
  timestamp?: TimestampOptions;
  /** An unsigned header with the sender's replay window in seconds, which may narrow the source's. */
  windowHeader?: string;
  /** `{body}` by default. */
  signedContent?: SignedContent;
  /** Set this where a `signedContent` function reads `url`. */
  signsUrl?: boolean;
}

const namesShape = is.either([is.text, is.array(is.text).notEmpty()], "must be a header's name, or a list");

export const headerFields = {
  header: namesShape,
  encoding: is.oneOf(["hex", "base64"]),
  prefix: is.string.optional(),
  separator: is.text.optional(),
  timestamp: is
    .object({
      format: is.oneOf(["seconds", "milliseconds", "iso"]),
      header: namesShape.optional(),
      prefix: is.text.optional(),
      field: is.text.optional(),
    })
    .refine((given) => Object.keys(given).length === 2, "must have one of header, prefix and field")
    .optional(),
  windowHeader: is.string.optional(),
  signedContent: is.either([is.string, functionShape], "must be a template or a function").optional(),
  signsUrl: is.boolean.optional(),
};

// Buffer.from() skips what it cannot decode, so the spelling is checked first.
const VALID_TEXT = { hex: /^(?:[0-9a-f]{2}){1,512}$/i, base64: /^[A-Za-z0-9+/]{2,1024}={0,2}$/ };

function checkParts({ signedContent = "{body}", timestamp, separator }: HeaderOptions): void {
  if (timestamp && "prefix" in timestamp && !separator) {
    throw invalidConfig("timestamp.prefix names an item of a list. Give the separator between the items too.");
  }
  if (typeof signedContent !== "string") return;
  if (!signedContent.includes("{body}")) {
    throw invalidConfig("signedContent lacks {body}, so any body would verify. Add it.");
  }
  // A time in the body is signed with it.
  if (timestamp && "field" in timestamp) return;
  if (signedContent.includes("{timestamp}") !== Boolean(timestamp)) {
    throw invalidConfig("timestamp and {timestamp} in signedContent go together. Give both, or neither.");
  }
}

/** A scheme whose signatures travel in one header. */
export function headerScheme(options: HeaderOptions, algorithm: Algorithm): Scheme {
  checkParts(options);
  const { encoding, prefix = "", separator, signedContent = "{body}" } = options;
  const names = lowerCased(options.header);
  const header = names[0] as string;
  const windowHeader = options.windowHeader?.toLowerCase();
  const timestamp = signedTime(options.timestamp, header);
  const compiled = compileSignedContent(signedContent);

  const contentOf = ({ method, query, headers, body }: Delivery, time: string, publicUrl = "") =>
    compiled({ method, query, headers, body, timestamp: time, url: publicUrl + query });

  return {
    headers: names,
    windowHeader,
    signsUrl: options.signsUrl ?? (typeof signedContent === "string" && signedContent.includes("{url}")),
    importKey: algorithm.importKey,

    read(delivery, publicUrl) {
      const value = firstHeader(delivery.headers, names);
      if (value === undefined) return refuse("signature_missing", `The ${header} header is missing.`);
      const items = (separator ? value.split(separator) : [value]).map((item) => item.trim());
      const offered = valuesAfter(items, prefix);
      if (offered.length === 0 || offered.length > MAX_OFFERED_SIGNATURES) {
        const count = separator ? `1 to ${MAX_OFFERED_SIGNATURES} signatures` : "a signature";
        return refuse("signature_malformed", `The ${header} header must hold ${count} as ${prefix}<${encoding}>.`);
      }
      const time = timestamp.read(delivery, items);
      if (isRefusal(time)) return time;
      const signatures = offered.filter((text) => VALID_TEXT[encoding].test(text)).map((t) => Buffer.from(t, encoding));
      if (signatures.length === 0) return refuse("signature_malformed", `No signature in ${header} is ${encoding}.`);
      const window = windowHeader && delivery.headers[windowHeader];
      return {
        signedAtMs: time.ms,
        windowSeconds: window && /^0*[1-9]\d*$/.test(window) ? Number(window) : undefined,
        matches: (key) => algorithm.verifyAny(key, contentOf(delivery, time.text, publicUrl), signatures),
      };
    },

    sign(unsigned, { secrets, nowMs, publicUrl }) {
      const { text, delivery, items } = timestamp.write(unsigned, nowMs);
      const content = contentOf(delivery, text, publicUrl);
      const signers = separator ? secrets : secrets.slice(0, 1);
      const signatures = signers.map((secret) => prefix + algorithm.sign(secret, content).toString(encoding));
      return { ...delivery, headers: { ...delivery.headers, [header]: [...items, ...signatures].join(separator) } };
    },
  };
}
