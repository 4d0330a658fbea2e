// Some vendors give out no secret. They sign with a private key of their own, and each delivery names the public key
// that verifies it. That name comes from a stranger, so a scheme only describes the request for the key, and only for
// the vendor's own hosts. Intake makes the request, since core does no I/O.
import { createPrivateKey, createPublicKey, createSecretKey, type KeyObject } from "node:crypto";
import { refuse } from "../delivery.ts";
import { tryRead } from "../events/storable.ts";
import { SetupError } from "../setup-error.ts";

/** A request to a vendor, over HTTPS. It is a POST if it has a body, and otherwise a GET. */
export interface VendorRequest {
  url: string;
  headers?: Record<string, string>;
  body?: string;
}

export interface VendorAnswer {
  status: number;
  body: Buffer;
}

/** One of a vendor's public keys. */
export interface VendorKey {
  /** Its name within an answer that can hold several keys. */
  id?: string;
  key: KeyObject;
  validFromMs?: number;
  validUntilMs?: number;
}

/** How to get the key that one delivery names, and how to check the delivery with it. */
export interface KeyLookup {
  request: VendorRequest;
  /** Which of the answer's keys the delivery names. Without it, any of them may verify the delivery. */
  keyId?: string;
  /** Returns the keys in the answer: none if the vendor says that it has no such key. Throws for any other answer. */
  read(answer: VendorAnswer): VendorKey[];
  matches(vendorKey: KeyObject): boolean;
  /** A URL to GET once the delivery is verified, for a vendor that has subscriptions confirmed that way. */
  confirmUrl?: string;
}

// Only the vendor can make a real signature. So that `send`, `drill` and the test kit still work, a key in PEM among a
// source's secrets is a test key, which is trusted without any request.
export const isPem = (secret: string) => secret.includes("-----BEGIN");

// A PEM key in an environment variable often has `\n` instead of real line breaks.
export const withLineEnds = (pem: string) => pem.replaceAll("\\n", "\n");

/** A test key becomes a public key. Any other secret keeps its text, which `secretText` returns. */
export function importSecretOrTestKey(secret: string): KeyObject {
  if (!isPem(secret)) return createSecretKey(Buffer.from(secret.trim()));
  const key = tryRead(() => createPublicKey(withLineEnds(secret)));
  if (key) return key;
  throw new Error("it starts like a test key in PEM, but cannot be read as one");
}

export const isTestKey = (key: KeyObject) => key.type === "public";

export const secretText = (key: KeyObject) => key.export().toString();

/** Returns the first private test key among the secrets. */
export function findSigningKey(secrets: readonly string[]): KeyObject {
  const pem = secrets.find((secret) => isPem(secret) && secret.includes("PRIVATE KEY"));
  if (pem) return createPrivateKey(withLineEnds(pem));
  throw new SetupError(
    "Only the vendor holds the key that signs these deliveries. To rehearse, make a test key with " +
      "`openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out test-key.pem`, and add " +
      'secretFile("test-key.pem", { optional: true }) to the source\'s secrets. Keep that file out of production.',
  );
}

export const UNLISTED_TEST_KEY = refuse(
  "signature_mismatch",
  "It names a test key, and no test key among the source's secrets verifies it.",
);
