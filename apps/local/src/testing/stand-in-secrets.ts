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

/** Some schemes go by a secret's prefix, so the first has that of `like`. */
function candidates(like: string): string[] {
  // Hex digits are valid as hex, as base64 and as text, so they suit any way of decoding a key.
  const hex = randomBytes(32).toString("hex");
  const pairs = [generateKeyPairSync("ed25519"), generateKeyPairSync("ec", { namedCurve: "P-256" })];
  return [(/^[a-z]+_/.exec(like)?.[0] ?? "") + hex, hex, ...pairs.map(inPem)];
}

export function isSignedWith({ scheme, options }: Source, delivery: Delivery, secret: string): boolean {
  const offer = scheme.read(delivery, options.publicUrl);
  return !isRefusal(offer) && offer.matches(scheme.importKey(secret));
}

function canSignTogether(source: Source, secrets: string[]): boolean | undefined {
  const nowMs = Date.now();
  const sample = composeDelivery(source, {}, nowMs);
  return tryRead(() => {
    const signed = source.scheme.sign(sample, { secrets, nowMs, publicUrl: source.options.publicUrl });
    return secrets.every((secret) => isSignedWith(source, signed, secret));
  });
}

/** A new secret that can sign a delivery together with this one, where the scheme carries several signatures. */
export function makeSecondSecret(source: Source, secret: string): string | undefined {
  return candidates(secret).find((made) => canSignTogether(source, [made, secret]));
}

/** A new secret that can sign for the source. */
export function makeStandIn(source: Source, like = "whsec_"): string {
  const secret = candidates(like).find((made) => canSignTogether(source, [made]));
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
