// The two steps of verification that may have to ask another system. Each returns its result directly when it is in
// memory, so that the usual delivery waits for no promise. If one throws or is slow, nobody knows whether the delivery
// is authentic, so the sender gets 503 and tries again.
import { checkSignature, type Delivery, isKeyNeeded, type Keys, type Refusal, type Verified } from "@hookwell/core";
import type { Endpoint } from "./endpoints.ts";
import { verifyWithVendorKey } from "./vendor-keys/verify-with-vendor-key.ts";

/** Returns the secrets that a delivery to this endpoint must match. An unknown tenant has none. */
export function findKeys({ keys, tenants }: Endpoint, tenant: string): Keys | Promise<Keys> {
  if (!tenants) return keys;
  const found = tenant ? tenants.find(tenant) : [];
  return found instanceof Promise ? found.then((secrets) => ({ ...keys, secrets })) : { ...keys, secrets: found };
}

/** Checks a delivery's signature, as of the time when it arrived. */
export function verifySignature(
  { source }: Endpoint,
  keys: Keys,
  delivery: Delivery,
  receivedAtMs: number,
): Verified | Refusal | Promise<Verified | Refusal> {
  const verdict = checkSignature(source, keys, delivery, receivedAtMs);
  return isKeyNeeded(verdict) ? verifyWithVendorKey(source, verdict, receivedAtMs) : verdict;
}
