import { hash } from "node:crypto";
import { check, functionShape } from "../config/check.ts";
import { is } from "../config/shape.ts";
import { type Delivery, isRefusal, type Refusal, refuse } from "../delivery.ts";
import { parseJson } from "../events/json.ts";
import type { Payload } from "../events/payload.ts";
import { SetupError } from "../setup-error.ts";
import {
  algorithmFor,
  importJwk,
  JWT_ALGORITHMS,
  type JwtAlgorithm,
  parseToken,
  signToken,
  type Token,
} from "./json-web-token.ts";
import {
  findSigningKey,
  importSecretOrTestKey,
  isTestKey,
  secretText,
  UNLISTED_TEST_KEY,
  type VendorAnswer,
  type VendorKey,
  type VendorRequest,
} from "./key-lookup.ts";
import type { Offer, Scheme } from "./scheme.ts";

/** A vendor's API that returns one key by its id. */
export interface JwtKeyApi {
  /** `keyId` comes from the sender, so escape it. `options` holds the provider's secret options. */
  request(asked: {
    keyId: string;
    secret: string;
    options: Readonly<Record<string, string | undefined>>;
  }): VendorRequest;
  /** Returns the key, or undefined if the vendor says that it has none with this id. Throw for any other answer. */
  read(answer: { status: number; payload: Payload }): { jwk: Payload; validUntilMs?: number } | undefined;
}

export interface JwtOptions {
  header: string;
  /** The text before the token, such as `Bearer `. */
  prefix?: string;
  algorithms: readonly [JwtAlgorithm, ...JwtAlgorithm[]];
  /** The HTTPS URL of the vendor's JWKS, or its API for one key. */
  keys: string | JwtKeyApi;
  /** The claim that holds the body's SHA-256, or `false` for a token that does not cover the body. */
  bodyHash: { claim: string; encoding: "hex" | "base64" | "base64url" } | false;
  /** The claim that must hold one of the source's `secrets`: `aud` by default, or `false` if the vendor sends none. */
  audienceClaim?: string | false;
  /** What `iss` must be, or a list of the values that it may have. */
  issuer?: string | readonly string[];
  /** Further claims, each with the value that it must have. Use it if anyone can get a token for your audience. */
  claims?: Readonly<Record<string, string | number | boolean>>;
}

const name = is.text;
const httpsUrl = name.refine((url) => URL.parse(url)?.protocol === "https:", "must be an https URL");
const optionsShape = is.object({
  header: name,
  prefix: is.string.optional(),
  algorithms: is.array(is.oneOf(JWT_ALGORITHMS)).notEmpty(),
  keys: is.either(
    [httpsUrl, is.object({ request: functionShape, read: functionShape })],
    "must be the https URL of a JWKS, or { request, read }",
  ),
  bodyHash: is.either(
    [is.oneOf([false]), is.object({ claim: name, encoding: is.oneOf(["hex", "base64", "base64url"]) })],
    "must be { claim, encoding }, or false for a token that does not cover the body",
  ),
  audienceClaim: is.either([is.oneOf([false]), name], "must be a claim's name, or false").optional(),
  issuer: is.either([name, is.array(name).notEmpty()], "must be an issuer, or a list of issuers").optional(),
  // A value that is undefined by mistake would match every token that lacks the claim.
  claims: is.record(is.either([name, is.number, is.boolean], "must be text, a number, true or false")).optional(),
});

/** The key id of a token that is signed with a test key. No vendor is ever asked for it. */
const TEST_KEY_ID = "hookwell-test-key";

const MAX_KEY_ID_LENGTH = 256;

function readKeySet({ status, body }: VendorAnswer): VendorKey[] {
  const keys = status === 200 ? Object(parseJson(body)).keys.flatMap(importJwk) : [];
  if (keys.length === 0) throw new Error("The answer is not a JWKS.");
  return keys;
}

function readOneKey(api: JwtKeyApi, id: string, { status, body }: VendorAnswer): VendorKey[] {
  const found = api.read({ status, payload: parseJson(body) });
  if (!found) return [];
  const [imported] = importJwk(found.jwk);
  if (!imported) throw new Error("The answer is not a JWK.");
  return [{ id, key: imported.key, validUntilMs: found.validUntilMs }];
}

/** A token's lifetime narrows the source's window, so it is refused once it has expired. */
function readTimes({ iat, nbf = iat, exp }: Token["claims"]): Pick<Offer, "signedAtMs" | "windowSeconds"> | Refusal {
  if (typeof iat !== "number" || typeof nbf !== "number" || !(exp === undefined || typeof exp === "number")) {
    return refuse("timestamp_invalid", "The token's iat, and its nbf and exp if it has them, must be Unix seconds.");
  }
  const start = Math.max(iat, nbf);
  return { signedAtMs: start * 1000, windowSeconds: exp === undefined ? undefined : exp - start };
}

/**
 * A JWT in a header, verified with a key that is looked up in the vendor's JWKS or through its API. A token must have
 * `iat`, and is accepted within the replay window and before its `exp`. A token that is in `Authorization`, or does not
 * cover the body, is never stored.
 *
 * @example
 * jwt({
 *   header: "x-acme-token",
 *   algorithms: ["RS256"],
 *   keys: "https://acme.example/.well-known/jwks.json",
 *   bodyHash: { claim: "body_sha256", encoding: "hex" },
 * });
 */
export function jwt(options: JwtOptions): Scheme {
  check(optionsShape, options, "jwt()");
  const { prefix = "", algorithms, keys, bodyHash, audienceClaim = "aud", claims: required = {} } = options;
  const issuers = [options.issuer ?? []].flat();
  const header = options.header.toLowerCase();
  const bodyClaim = (body: Buffer) => (bodyHash ? { [bodyHash.claim]: hash("sha256", body, bodyHash.encoding) } : {});
  const malformed = refuse(
    "signature_malformed",
    `The ${header} header must hold ${prefix}<JWT>, signed with ${algorithms.join(" or ")} and naming its key.`,
  );

  function readToken({ headers }: Delivery): Token | Refusal {
    const value = headers[header];
    if (value === undefined) return refuse("signature_missing", `The ${header} header is missing.`);
    const hasPrefix = value.toLowerCase().startsWith(prefix.toLowerCase());
    const token = hasPrefix ? parseToken(value.slice(prefix.length).trim()) : undefined;
    if (!token) return malformed;
    if (token.keyId === TEST_KEY_ID) return token;
    // A token may leave out the id where the vendor has a key set: each key in it is then tried.
    const namesKey = token.keyId ? token.keyId.length <= MAX_KEY_ID_LENGTH : typeof keys === "string";
    return namesKey && algorithms.includes(token.algorithm) ? token : malformed;
  }

  /** Checks the claims that do not depend on the key. This comes first, so that a bad token causes no key request. */
  function checkClaims({ claims }: Token, body: Buffer): Refusal | undefined {
    if (issuers.length > 0 && !issuers.some((issuer) => claims.iss === issuer)) {
      return refuse("signature_mismatch", "The token is from another issuer.");
    }
    const wrong = Object.keys(required).find((claim) => claims[claim] !== required[claim]);
    if (wrong) return refuse("signature_mismatch", `The token's ${wrong} is not the one that the source requires.`);
    if (Object.entries(bodyClaim(body)).every(([claim, digest]) => claims[claim] === digest)) return undefined;
    return refuse("signature_mismatch", "The token is for another body. Check that the body arrives unchanged.");
  }

  function offerOf(token: Token): Offer {
    const { keyId, claims, isSignedBy } = token;
    if (keyId === TEST_KEY_ID) return { matches: isSignedBy, mismatch: UNLISTED_TEST_KEY };
    return {
      matches: () => false,
      mismatch: audienceClaim
        ? refuse("signature_mismatch", `The token's ${audienceClaim} is not among the source's secrets.`)
        : undefined,
      lookUp(key, secretOptions) {
        if (isTestKey(key)) return undefined;
        const secret = secretText(key);
        if (audienceClaim && ![claims[audienceClaim]].flat().includes(secret)) return undefined;
        if (typeof keys === "string") return { request: { url: keys }, keyId, read: readKeySet, matches: isSignedBy };
        const id = keyId as string;
        const request = keys.request({ keyId: id, secret, options: secretOptions });
        return { request, keyId, read: (answer) => readOneKey(keys, id, answer), matches: isSignedBy };
      },
    };
  }

  return {
    headers: [header],
    // A token that does not cover the body would verify any body, so it is as sensitive as a password.
    credentialHeaders: bodyHash && header !== "authorization" ? [] : [header],
    fetchesKeys: true,
    importKey: importSecretOrTestKey,

    read(delivery) {
      const token = readToken(delivery);
      if (isRefusal(token)) return token;
      const times = readTimes(token.claims);
      if (isRefusal(times)) return times;
      const mismatch = checkClaims(token, delivery.body);
      return { ...times, ...(mismatch ? { matches: () => false, mismatch } : offerOf(token)) };
    },

    sign(delivery, { secrets, nowMs }) {
      const key = findSigningKey(secrets);
      // A test key of another type than the vendor's is allowed, so that one test key serves every source.
      const algorithm = algorithmFor(key, [...algorithms, ...JWT_ALGORITHMS]);
      if (!algorithm) throw new SetupError("The test key cannot sign a JWT. Use an RSA, P-256 or Ed25519 key.");
      const claims = { iss: issuers[0], ...required, iat: Math.floor(nowMs / 1000), ...bodyClaim(delivery.body) };
      const token = signToken(algorithm, TEST_KEY_ID, claims, key);
      return { ...delivery, headers: { ...delivery.headers, [header]: prefix + token } };
    },
  };
}
