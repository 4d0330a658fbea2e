import { createHmac, createSecretKey, type KeyObject, timingSafeEqual } from "node:crypto";
import { type Algorithm, type HeaderOptions, headerScheme } from "./header-scheme.ts";
import type { Scheme } from "./scheme.ts";
import type { SignedParts } from "./signed-content.ts";

export interface HmacKeyOptions {
  algorithm: "sha1" | "sha256" | "sha512";
  /** For vendors whose secret is an encoded key. By default the secret's text is the key, any prefix included. */
  key?: { encoding: "hex" | "base64"; prefix?: string };
}

function decodeKey(secret: string, form: HmacKeyOptions["key"]): Buffer {
  if (!form) return Buffer.from(secret);
  const { encoding, prefix = "" } = form;
  const text = secret.startsWith(prefix) ? secret.slice(prefix.length) : secret;
  const spelling = encoding === "hex" ? /^(?:[0-9a-f]{2})+$/i : /^[\w+/-]{2,}={0,2}$/;
  if (!spelling.test(text)) throw new Error(`it must be ${prefix && `${prefix} followed by `}${encoding}`);
  return Buffer.from(text, encoding);
}

export function hmacAlgorithm({ algorithm, key: form }: HmacKeyOptions): Algorithm {
  const importKey = (secret: string) => createSecretKey(decodeKey(secret, form));

  function digest(key: KeyObject, content: SignedParts): Buffer {
    const mac = createHmac(algorithm, key);
    for (const part of content) mac.update(part);
    return mac.digest();
  }

  return {
    importKey,
    sign: (secret, content) => digest(importKey(secret), content),
    verifyAny(key, content, signatures) {
      const expected = digest(key, content);
      return signatures.filter((one) => one.length === expected.length && timingSafeEqual(one, expected)).length > 0;
    },
  };
}

/** The usual scheme: an HMAC in a header, with or without a signed timestamp. */
export function hmac(options: HeaderOptions & HmacKeyOptions): Scheme {
  return headerScheme(options, hmacAlgorithm(options));
}
