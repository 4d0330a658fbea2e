import { checkVendorKeys, type KeyNeeded, memoize, type Refusal, type Source, type Verified } from "@hookwell/core";
import { askVendor, vendorProblem } from "./ask-vendor.ts";
import { KeyCache } from "./key-cache.ts";

// Each source has its own cache, so that a flood at one endpoint cannot use up another's budget.
const cacheOf = memoize((_source: string) => new KeyCache());

async function confirmSubscription(url: string): Promise<void> {
  const { status } = await askVendor({ url });
  if (status !== 200) throw vendorProblem({ url }, `to confirm a subscription got status ${status}`);
}

/** Rejects if the vendor could not be asked, since the delivery may then be authentic. */
export async function verifyWithVendorKey(
  source: Source,
  { lookups }: KeyNeeded,
  receivedAtMs: number,
): Promise<Verified | Refusal> {
  const cache = cacheOf(source.name);
  let refusal: Refusal | undefined;
  let failure: unknown;

  for (const { secret, lookup } of lookups) {
    // During a rotation, the vendor's API may refuse one secret and accept the next.
    const found = await cache.find(lookup).catch((error) => {
      failure = error;
    });
    if (!found) continue;
    refusal = checkVendorKeys(source, lookup, found.named, receivedAtMs);
    if (refusal) continue;
    found.trust();
    if (lookup.confirmUrl) await confirmSubscription(lookup.confirmUrl);
    return { matched: [secret], confirmed: lookup.confirmUrl !== undefined };
  }
  if (failure || !refusal) throw failure;
  return refusal;
}
