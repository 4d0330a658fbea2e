import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import { check } from "../config/check.ts";
import { is } from "../config/shape.ts";
import { tryRead } from "../events/storable.ts";
import { SetupError } from "../setup-error.ts";
import { type Algorithm, type HeaderOptions, headerFields, headerScheme } from "./header-scheme.ts";
import { isEd25519, onCurve } from "./json-web-token.ts";
import { decodeKey, type KeyForm, keyFormFields } from "./key-form.ts";
import { isPem, withLineEnds } from "./key-lookup.ts";
import type { Scheme } from "./scheme.ts";
import { joinParts } from "./signed-content.ts";

export interface PublicKeyOptions extends HeaderOptions {
  /** ECDSA is over SHA-256, with signatures in DER. */
  algorithm: "ed25519" | "ecdsa-p256";
  /** The vendor's spelling of a key: DER, or Ed25519's bare bytes. PEM is always read. */
  key: KeyForm & { privatePrefix?: string };
}

const ALGORITHMS = {
  ed25519: { title: "Ed25519", hash: null, fits: isEd25519 },
  "ecdsa-p256": { title: "P-256", hash: "sha256", fits: onCurve("prime256v1") },
};

const optionsShape = is.object({
  ...headerFields,
  algorithm: is.oneOf(Object.keys(ALGORITHMS)),
  key: is.object({ ...keyFormFields, privatePrefix: is.string.optional() }),
});

// What RFC 8410 puts before the 32 bytes of an Ed25519 key.
const SPKI_HEAD = Buffer.from("302a300506032b6570032100", "hex");
const PKCS8_HEAD = Buffer.from("302e020100300506032b657004220420", "hex");

const fromSpki = (key: Buffer) => createPublicKey({ key, format: "der", type: "spki" });
const fromPkcs8 = (key: Buffer) => createPrivateKey({ key, format: "der", type: "pkcs8" });

function parseKey(secret: string, { algorithm, key: form }: PublicKeyOptions): KeyObject {
  if (isPem(secret)) {
    const pem = withLineEnds(secret);
    return pem.includes("PRIVATE KEY") ? createPrivateKey(pem) : createPublicKey(pem);
  }
  const markedPrivate = form.privatePrefix !== undefined && secret.startsWith(form.privatePrefix);
  const bytes = decodeKey(secret, markedPrivate ? { ...form, prefix: form.privatePrefix } : form);
  if (algorithm === "ed25519" && (bytes.length === 32 || bytes.length === 64)) {
    // NaCl's private key is the seed and then the public key.
    const isPrivate = markedPrivate || bytes.length === 64;
    return isPrivate
      ? fromPkcs8(Buffer.concat([PKCS8_HEAD, bytes.subarray(0, 32)]))
      : fromSpki(Buffer.concat([SPKI_HEAD, bytes]));
  }
  return tryRead(() => fromSpki(bytes)) ?? fromPkcs8(bytes);
}

function publicKeyAlgorithm(options: PublicKeyOptions): Algorithm {
  const { title, hash, fits } = ALGORITHMS[options.algorithm];
  const { prefix, encoding } = options.key;

  function readKey(secret: string): KeyObject {
    const key = tryRead(() => parseKey(secret, options));
    if (key && fits(key)) return key;
    throw new Error(`it must be the ${title} key in PEM, or ${prefix ? `${prefix} followed by` : "in"} ${encoding}`);
  }

  return {
    importKey(secret) {
      const key = readKey(secret);
      return key.type === "private" ? createPublicKey(key) : key;
    },
    verifyAny(key, content, signatures) {
      const message = joinParts(content);
      return signatures.some((signature) => verify(hash, message, key, signature));
    },
    sign(secret, content) {
      const key = readKey(secret);
      if (key.type === "private") return sign(hash, joinParts(content), key);
      throw new SetupError(
        `A public key cannot sign. Make a test ${title} key pair, give the source its public key, ` +
          "and sign with its private key (--secret, or the secrets option).",
      );
    },
  };
}

/**
 * A signature in a header that is made with the vendor's private key. The source's secrets are public keys.
 *
 * @example
 * publicKey({ algorithm: "ed25519", key: { encoding: "hex" }, encoding: "hex", header: "x-acme-sig" });
 */
export function publicKey(options: PublicKeyOptions): Scheme {
  check(optionsShape, options, "publicKey()");
  return headerScheme(options, publicKeyAlgorithm(options));
}
