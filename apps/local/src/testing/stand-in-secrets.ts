import { generateKeyPairSync, type KeyPairKeyObjectResult, randomBytes } from "node:crypto";
import { composeDelivery, type Secret, SetupError, type Source, type TenantOptions, tryRead } from "@hookwell/core";
import { findSecret } from "@hookwell/service";
import { isSignedWith } from "./probe-scheme.ts";

// One private key is enough for both sides, because the verifying side derives the public key from it.
const inPem = ({ privateKey }: KeyPairKeyObjectResult) => String(privateKey.export({ type: "pkcs8", format: "pem" }));

/** Some schemes depend on a secret's prefix, so the first candidate has the same prefix as `like`. */
function candidates(like: string): string[] {
  // Hex digits are valid as hex, as base64 and as text, so they suit any way of decoding a key.
  const hex = randomBytes(32).toString("hex");
  const pairs = [generateKeyPairSync("ed25519"), generateKeyPairSync("ec", { namedCurve: "P-256" })];
  return [(/^[a-z]+_/.exec(like)?.[0] ?? "") + hex, hex, ...pairs.map(inPem)];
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

/** The user's lookup still decides which tenants exist. Each existing tenant also accepts the test secret. */
function withTenantStandIn(tenants: TenantOptions | undefined, standIn: string): TenantOptions | undefined {
  const lookUp = tenants?.secrets;
  if (!lookUp) return tenants;
  async function secrets(tenant: string) {
    const own = [await lookUp?.(tenant)].flat().filter(Boolean);
    return own.length > 0 ? [standIn, ...own] : undefined;
  }
  return { ...tenants, secrets };
}

/** A worker in a test asks only a mock on this machine. */
const isMock = (baseUrl: string | undefined) =>
  /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?\//.test(`${baseUrl}/`);

const keepsApi = ({ options }: Source) => isMock(options.api?.baseUrl);

/** A tenant's own `baseUrl` takes the place of the source's, so it must be a mock too. */
function tenantApiOf(source: Source): TenantOptions["api"] {
  const lookUp = source.options.tenants?.api;
  if (!lookUp || !keepsApi(source)) return undefined;
  return async (tenant) => {
    const found = await lookUp(tenant);
    if (found?.baseUrl == null || isMock(found.baseUrl)) return found;
    throw new SetupError("A test never asks the real vendor. Let tenants.api return a baseUrl on 127.0.0.1, or none.");
  };
}

/** Returns the source with a generated secret added first, so that tests work even if no real secret is set. */
export function withStandIns(source: Source, directory: string): Source {
  const read = (secret: Secret) => tryRead(() => findSecret(secret, { owner: "", field: "", directory }));
  const orStandIn = (secret: Secret) => read(secret) ?? "stand-in";
  const { secrets, basicAuth, tenants } = source.options;
  const standIn = makeStandIn(source);
  return {
    ...source,
    options: {
      ...source.options,
      secrets: [standIn, ...secrets.flatMap((secret) => read(secret) ?? [])],
      catchUp: undefined,
      basicAuth: basicAuth && { username: orStandIn(basicAuth.username), password: orStandIn(basicAuth.password) },
      api: keepsApi(source) ? source.options.api : undefined,
      refresh: undefined,
      tenants: withTenantStandIn(tenants && { ...tenants, api: tenantApiOf(source) }, standIn),
    },
    secretOptions: Object.fromEntries(Object.entries(source.secretOptions).map(([name, s]) => [name, orStandIn(s)])),
  };
}
