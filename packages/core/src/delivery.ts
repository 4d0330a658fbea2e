/** Header names are lower case. */
export type HeaderMap = Readonly<Record<string, string | undefined>>;

/** One HTTP request, as received. */
export interface Delivery {
  method: string;
  /** The query with its `?`, untouched, or an empty string. */
  query: string;
  headers: HeaderMap;
  body: Buffer;
}

/** A reply that a vendor requires instead of Hookwell's usual one. */
export interface Reply {
  status: 200 | 201 | 202 | 204;
  headers?: Record<string, string>;
  body?: string;
}

export const VERIFICATION_CODES = [
  "credentials_invalid",
  "signature_missing",
  "signature_malformed",
  "signature_mismatch",
  "timestamp_invalid",
  "timestamp_outside_window",
] as const;

export type RefusalCode = (typeof VERIFICATION_CODES)[number] | "body_too_large" | "unknown_tenant";

/** Why a delivery was refused. The sender sees `detail`, so it never quotes a header, a body or a secret. */
export interface Refusal {
  code: RefusalCode;
  detail: string;
}

export function refuse(code: RefusalCode, detail: string): Refusal {
  return { code, detail };
}

/**
 * Returns whether a scheme's `read` refused the delivery.
 *
 * @example
 * const offer = scheme.read(delivery, undefined);
 * if (isRefusal(offer)) console.log(offer.code, offer.detail);
 */
export function isRefusal(value: object): value is Refusal {
  return "code" in value;
}
