// The compact form of a signed JWT (RFC 7515) and public keys as JWKs (RFC 7517). A scheme signs and verifies
// synchronously, which JOSE libraries built on WebCrypto cannot do. Only public-key algorithms are known here, so a
// token cannot ask for `none`, or for an HMAC keyed with a public key.
import { constants, createPublicKey, type JsonWebKey, type KeyObject, sign, verify } from "node:crypto";
import { parseJson } from "../events/json.ts";
import type { Payload } from "../events/payload.ts";
import { tryRead } from "../events/storable.ts";
import type { VendorKey } from "./key-lookup.ts";

const isRsa = (key: KeyObject) => key.asymmetricKeyType === "rsa";
export const isEd25519 = (key: KeyObject) => key.asymmetricKeyType === "ed25519";
export const onCurve = (curve: string) => (key: KeyObject) => key.asymmetricKeyDetails?.namedCurve === curve;
const PSS = { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: constants.RSA_PSS_SALTLEN_DIGEST };
const RAW_ECDSA = { dsaEncoding: "ieee-p1363" } as const;

const ALGORITHMS = {
  RS256: { hash: "sha256", fits: isRsa, settings: {} },
  RS384: { hash: "sha384", fits: isRsa, settings: {} },
  RS512: { hash: "sha512", fits: isRsa, settings: {} },
  PS256: { hash: "sha256", fits: isRsa, settings: PSS },
  ES256: { hash: "sha256", fits: onCurve("prime256v1"), settings: RAW_ECDSA },
  ES384: { hash: "sha384", fits: onCurve("secp384r1"), settings: RAW_ECDSA },
  ES512: { hash: "sha512", fits: onCurve("secp521r1"), settings: RAW_ECDSA },
  EdDSA: { hash: null, fits: isEd25519, settings: {} },
};

export type JwtAlgorithm = keyof typeof ALGORITHMS;
export const JWT_ALGORITHMS = Object.keys(ALGORITHMS) as JwtAlgorithm[];

export interface Token {
  algorithm: JwtAlgorithm;
  keyId: string | undefined;
  claims: Record<string, unknown>;
  isSignedBy(key: KeyObject): boolean;
}

const decodePart = (part: string) => Object(parseJson(Buffer.from(part, "base64url")));
const encodePart = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");

/** Returns undefined for anything but a JWT that is signed with a known algorithm. Nothing is verified yet. */
export function parseToken(text: string): Token | undefined {
  const [, head, claims, signature] = /^([\w-]+)\.([\w-]+)\.([\w-]+)$/.exec(text) ?? [];
  if (!head || !claims || !signature) return undefined;
  const { alg, kid, crit } = decodePart(head);
  const algorithm = JWT_ALGORITHMS.find((known) => known === alg);
  // `crit` lists extensions that a verifier must understand, and we understand none.
  if (!algorithm || crit !== undefined || !(kid === undefined || typeof kid === "string")) return undefined;
  const { hash, fits, settings } = ALGORITHMS[algorithm];
  return {
    algorithm,
    keyId: kid,
    claims: decodePart(claims),
    isSignedBy: (key) =>
      fits(key) &&
      verify(hash, Buffer.from(`${head}.${claims}`), { key, ...settings }, Buffer.from(signature, "base64url")),
  };
}

/** Returns the first of the algorithms that the key can be used with. */
export const algorithmFor = (key: KeyObject, algorithms: readonly JwtAlgorithm[]) =>
  algorithms.find((algorithm) => ALGORITHMS[algorithm].fits(key));

export function signToken(algorithm: JwtAlgorithm, keyId: string, claims: object, key: KeyObject): string {
  const { hash, settings } = ALGORITHMS[algorithm];
  const content = `${encodePart({ alg: algorithm, kid: keyId, typ: "JWT" })}.${encodePart(claims)}`;
  return `${content}.${sign(hash, Buffer.from(content), { key, ...settings }).toString("base64url")}`;
}

/** Returns the JWK as a list of one key. The list is empty if it is not a public key for signatures. */
export function importJwk(jwk: Payload): VendorKey[] {
  if ((jwk?.use ?? "sig") !== "sig") return [];
  const key = tryRead(() => createPublicKey({ key: jwk as JsonWebKey, format: "jwk" }));
  return key ? [{ id: jwk.kid, key }] : [];
}
