import {
  authenticate,
  composeDelivery,
  type Draft,
  forTenant,
  hasTenantSecrets,
  SetupError,
  type Source,
} from "@hookwell/core";
import { resolveKeys } from "@hookwell/service";
import { checkTenant, deliveryPath } from "./testing/signing-tenant.ts";

export interface SignOptions extends Draft {
  /**
   * Secrets to sign with, instead of the source's own. A public-key scheme needs the private key here. That may be PEM,
   * PKCS #8 in the vendor's encoding, `whsk_…`, or NaCl's 64 bytes in hex. It is required for a tenant that has its own
   * secret.
   */
  secrets?: string | readonly string[];
  /** The time to sign with. Now by default. */
  at?: Date;
}

/** A signed request. Pass it to `fetch` as the options, with `path` appended to the server's URL. */
export interface SignedDelivery {
  path: string;
  method: string;
  headers: Record<string, string>;
  body: Buffer<ArrayBuffer>;
}

/**
 * Builds and signs the request that the vendor would send. Relative `secretFile()` paths start at `directory`.
 *
 * @example
 * const signed = signDelivery(kyc, { secrets: "test-secret" });
 * const response = await fetch(`http://localhost:3000${signed.path}`, signed);
 */
export function signDelivery(source: Source, options: SignOptions = {}, directory = process.cwd()): SignedDelivery {
  const nowMs = options.at?.getTime() ?? Date.now();
  const given = options.secrets === undefined ? undefined : [options.secrets].flat();
  if (!given && hasTenantSecrets(source)) {
    throw new SetupError(`Each tenant of "${source.name}" has its own secret. Pass it as secrets, with the tenant.`);
  }
  // If secrets are given, the source's own secrets do not have to be set.
  const unkeyed = given && { ...source, options: { ...source.options, secrets: given } };
  const keys = resolveKeys(unkeyed ?? source, directory);
  const unsigned = composeDelivery(source, options, nowMs);
  checkTenant(source, options.tenant, unsigned);
  const { method, query, headers, body } = authenticate(forTenant(source, options.tenant ?? ""), keys, unsigned, nowMs);
  return { path: deliveryPath(source, options.tenant) + query, method, headers, body } as SignedDelivery;
}
