import { generateKeyPairSync, type KeyPairKeyObjectResult, randomBytes } from "node:crypto";
import {
  composeDelivery,
  type Delivery,
  isRefusal,
  type Secret,
  SetupError,
  type Source,
  tryRead,
} from "@hookwell/core";
import { findSecret } from "@hookwell/service";

// A private key serves both ends, since a scheme that verifies takes its public half.
const inPem = ({ privateKey }: KeyPairKeyObjectResult) => String(privateKey.export({ type: "pkcs8", format: "pem" }));

const KINDS = [
  // Hex digits are valid as hex, as base64 and as text, so they suit any way of decoding a key.
  () => randomBytes(32).toString("hex"),
  () => inPem(generateKeyPairSync("ed25519")),
  () => inPem(generateKeyPairSync("ec", { namedCurve: "P-256" })),
];

export function isSignedWith({ scheme, options }: Source, delivery: Delivery, secret: string): boolean {
  const offer = scheme.read(delivery, options.publicUrl);
  return !isRefusal(offer) && offer.matches(scheme.importKey(secret));
}

/** A new secret that can sign for the source, ahead of any given in `beside` and in the same delivery. */
export function findStandIn(source: Source, beside: string[]): string | undefined {
  const nowMs = Date.now();
  const sample = composeDelivery(source, {}, nowMs);
  return KINDS.map((make) => make()).find((made) => {
    const secrets = [made, ...beside];
    const signed = tryRead(() => source.scheme.sign(sample, { secrets, nowMs, publicUrl: source.options.publicUrl }));
    return signed && tryRead(() => secrets.every((secret) => isSignedWith(source, signed, secret)));
  });
}

export function makeStandIn(source: Source): string {
  const secret = findStandIn(source, []);
  if (secret !== undefined) return secret;
  throw new SetupError(`Source "${source.name}": its scheme must sign with a hex secret, or a private key in PEM.`);
}

/** The source with a secret of ours ahead of its own, so that it signs and verifies though none of its own is set. */
export function withStandIns(source: Source, directory: string): Source {
  const read = (secret: Secret) => tryRead(() => findSecret(secret, { owner: "", field: "", directory }));
  const orStandIn = (secret: Secret) => read(secret) ?? "stand-in";
  const { secrets, basicAuth } = source.options;
  return {
    ...source,
    options: {
      ...source.options,
      secrets: [makeStandIn(source), ...secrets.flatMap((secret) => read(secret) ?? [])],
      basicAuth: basicAuth && { username: orStandIn(basicAuth.username), password: orStandIn(basicAuth.password) },
      api: undefined,
    },
    secretOptions: Object.fromEntries(Object.entries(source.secretOptions).map(([name, s]) => [name, orStandIn(s)])),
  };
}
