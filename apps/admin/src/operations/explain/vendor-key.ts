// Admin makes no request to a vendor. So where a signature needs a key that ingest fetches, admin cannot try it, and
// passes on the reason that ingest recorded.
import { readOffer, tryRead } from "@hookwell/core";
import type { KeptRejection } from "@hookwell/db";
import { type Cause, type Evidence, runRetry } from "./causes.ts";

export const VENDOR_KEY_UNCHECKED = "The signature was not tried again, because only ingest fetches the vendor's keys.";

export function needsVendorKey({ source, delivery }: Evidence): boolean {
  if (!source.scheme.fetchesKeys) return false;
  return tryRead(() => readOffer(source, delivery))?.lookUp !== undefined;
}

export function explainVendorKey(rejection: KeptRejection): Cause {
  return {
    cause: "vendor_key",
    explanation: `${rejection.detail} The vendor signs for all its customers with one key, and the source's secrets say which deliveries are yours.`,
    remedy:
      "If it is yours, check that the secrets hold the right webhook id, topic or audience, for the right environment. " +
      `Then ${runRetry(rejection)}.`,
  };
}
