import type { Source } from "../config/source.ts";
import { type Delivery, type HeaderMap, isRefusal, type Refusal, refuse } from "../delivery.ts";
import { equalInConstantTime } from "./constant-time.ts";
import type { Keys, LiveSecret } from "./keys.ts";

export interface Verified {
  /** Never empty. During rotation a delivery may match several. */
  matched: readonly LiveSecret[];
}

export function checkCredentials(source: Source, keys: Keys, headers: HeaderMap): Refusal | undefined {
  if (keys.basicAuth !== undefined) {
    const token = /^basic +(\S+)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
    if (!equalInConstantTime(Buffer.from(token, "base64"), keys.basicAuth)) {
      return refuse("credentials_invalid", "The Basic username or password is missing or wrong.");
    }
  }
  for (const [header, option] of Object.entries(source.provider.credentials ?? {})) {
    const expected = keys.options[option];
    if (expected !== undefined && !equalInConstantTime(Buffer.from(headers[header] ?? "", "latin1"), expected)) {
      return refuse("credentials_invalid", `The ${header} header is missing or wrong.`);
    }
  }
  return undefined;
}

/** The window comes first, so `signature_mismatch` means that nothing but the signature was wrong. */
export function checkSignature(source: Source, keys: Keys, delivery: Delivery, nowMs: number): Verified | Refusal {
  const offer = source.scheme.read(delivery, source.options.publicUrl);
  if (isRefusal(offer)) return offer;

  if (offer.signedAtMs !== undefined) {
    const limit = Math.min(source.options.toleranceSeconds, offer.windowSeconds ?? Number.POSITIVE_INFINITY);
    const age = Math.trunc((nowMs - offer.signedAtMs) / 1000);
    if (!(Math.abs(age) <= limit)) {
      const when = age < 0 ? `${-age}s in the future` : `${age}s ago`;
      return refuse("timestamp_outside_window", `Signed ${when}; the limit is ${limit}s. Check both clocks.`);
    }
  }

  const matched = keys.secrets.filter((secret) => offer.matches(secret.key));
  if (matched.length > 0) return { matched };
  if (offer.mismatch) return offer.mismatch;
  const suspects = source.scheme.signsUrl ? "the secret and publicUrl" : "the secret";
  return refuse("signature_mismatch", `No signature matches. Check ${suspects}, and that the body arrives unchanged.`);
}

export function verifyDelivery(source: Source, keys: Keys, delivery: Delivery, nowMs: number): Verified | Refusal {
  return checkCredentials(source, keys, delivery.headers) ?? checkSignature(source, keys, delivery, nowMs);
}

const CREDENTIAL_HEADERS = new Set(["authorization", "proxy-authorization", "cookie", "x-api-key"]);

/** The headers that may be stored. */
export function withoutCredentials(source: Source, headers: HeaderMap): HeaderMap {
  const own = source.provider.credentials ?? {};
  const kept: Record<string, string | undefined> = {};
  for (const name in headers) {
    if (!CREDENTIAL_HEADERS.has(name) && !Object.hasOwn(own, name)) kept[name] = headers[name];
  }
  return kept;
}
