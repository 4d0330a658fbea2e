import { createHmac, createSecretKey, type KeyObject, timingSafeEqual } from "node:crypto";
import { check } from "../config/check.ts";
import { is } from "../config/shape.ts";
import { type Algorithm, type HeaderOptions, headerFields, headerScheme } from "./header-scheme.ts";
import { decodeKey, type KeyForm, keyFormFields } from "./key-form.ts";
import type { Scheme } from "./scheme.ts";
import type { SignedParts } from "./signed-content.ts";

const DIGEST_BYTES = { sha1: 20, sha256: 32, sha512: 64 };
type Hash = keyof typeof DIGEST_BYTES;

export interface HmacOptions extends HeaderOptions {
  /**
   * Give a list if the vendor lets its customers choose. The signature's length then selects the algorithm, so no
   * unsigned header can. Test deliveries are signed with the first one.
   */
  algorithm: Hash | readonly [Hash, ...Hash[]];
  /** For vendors whose secret is an encoded key. By default the secret's text is the key, any prefix included. */
  key?: KeyForm;
}

const hashShape = is.oneOf(Object.keys(DIGEST_BYTES));
const optionsShape = is.object({
  ...headerFields,
  algorithm: is.either(
    [hashShape, is.array(hashShape).notEmpty()],
    "must be sha1, sha256 or sha512, or a list of them",
  ),
  key: is.object(keyFormFields).optional(),
});

function digest(hash: Hash, key: KeyObject, content: SignedParts): Buffer {
  const mac = createHmac(hash, key);
  for (const part of content) mac.update(part);
  return mac.digest();
}

function hmacAlgorithm({ algorithm, key: form }: HmacOptions): Algorithm {
  const hashes = [algorithm].flat();
  const importKey = (secret: string) => createSecretKey(form ? decodeKey(secret, form) : Buffer.from(secret));
  return {
    importKey,
    sign: (secret, content) => digest(hashes[0] as Hash, importKey(secret), content),
    verifyAny(key, content, signatures) {
      let found = false;
      for (const hash of hashes) {
        let expected: Buffer | undefined;
        for (const signature of signatures) {
          if (signature.length !== DIGEST_BYTES[hash]) continue;
          expected ??= digest(hash, key, content);
          if (timingSafeEqual(signature, expected)) found = true;
        }
      }
      return found;
    },
  };
}

/**
 * The most common scheme: an HMAC in a header, with or without a signed timestamp.
 *
 * @example
 * const signature = hmac({ algorithm: "sha256", encoding: "hex", header: "x-acme-signature", prefix: "sha256=" });
 */
export function hmac(options: HmacOptions): Scheme {
  check(optionsShape, options, "hmac()");
  return headerScheme(options, hmacAlgorithm(options));
}
