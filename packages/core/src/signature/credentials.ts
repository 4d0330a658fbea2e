import { createSecretKey } from "node:crypto";
import { check } from "../config/check.ts";
import { is } from "../config/shape.ts";
import { refuse } from "../delivery.ts";
import { equalInConstantTime } from "./constant-time.ts";
import type { Scheme } from "./scheme.ts";

/**
 * With `basic`, a secret is `username:password`, or a password that goes with any username. With `header`, a secret
 * is the header's value, after any `prefix`.
 */
export type CredentialsOptions = { basic: true } | { header: string; prefix?: string };

const basicShape = is.object({ basic: is.oneOf([true]) });
const headerShape = is.object({ header: is.text, prefix: is.string.optional() });

/** How a secret travels in a header. `decode` returns each value that may equal the secret. */
interface HeaderFormat {
  header: string;
  prefix: string;
  decode(text: string): Buffer[];
  encode(secret: string): string;
}

/** Twilio and Amazon SNS, for example, send Basic credentials only after a 401 that asks for them. */
export const BASIC_CHALLENGE = 'Basic realm="webhooks", charset="UTF-8"';

const BASIC: HeaderFormat = {
  header: "authorization",
  prefix: "Basic ",
  decode(text) {
    const pair = Buffer.from(text, "base64");
    return [pair, pair.subarray(pair.indexOf(":") + 1)];
  },
  encode: (secret) => Buffer.from(secret.includes(":") ? secret : `hookwell:${secret}`).toString("base64"),
};

// Node decodes header bytes as Latin-1.
const inHeader = (header: string, prefix = ""): HeaderFormat => ({
  header: header.toLowerCase(),
  prefix,
  decode: (text) => [Buffer.from(text, "latin1")],
  encode: (secret) => Buffer.from(secret).toString("latin1"),
});

/**
 * For a vendor that signs nothing, and sends a password or a token with each request. The header is never stored.
 *
 * @example
 * credentials({ basic: true });
 * credentials({ header: "authorization", prefix: "Bearer " });
 */
export function credentials(options: CredentialsOptions): Scheme {
  check<object>("basic" in Object(options) ? basicShape : headerShape, options, "credentials()");
  const { header, prefix, decode, encode } = "basic" in options ? BASIC : inHeader(options.header, options.prefix);
  const wrong = refuse("credentials_invalid", `The ${header} header is missing or wrong.`);
  return {
    headers: [header],
    credentialHeaders: [header],
    challenge: "basic" in options ? BASIC_CHALLENGE : undefined,
    importKey: (secret) => createSecretKey(Buffer.from(secret)),
    read({ headers }) {
      const value = headers[header];
      if (!value?.toLowerCase().startsWith(prefix.toLowerCase())) return wrong;
      const offered = decode(value.slice(prefix.length).trimStart());
      return { matches: (key) => offered.some((one) => equalInConstantTime(one, key.export())), mismatch: wrong };
    },
    sign: (delivery, { secrets: [secret = ""] }) => ({
      ...delivery,
      headers: { ...delivery.headers, [header]: prefix + encode(secret) },
    }),
  };
}
