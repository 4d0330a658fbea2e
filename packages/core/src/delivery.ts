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

/** An answer that a vendor requires in place of Hookwell's own. */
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

export type RefusalCode = (typeof VERIFICATION_CODES)[number] | "body_too_large";

/** Why a delivery was refused. The sender sees `detail`, so it never quotes a header, a body or a secret. */
export interface Refusal {
  code: RefusalCode;
  detail: string;
}

export function refuse(code: RefusalCode, detail: string): Refusal {
  return { code, detail };
}

export function isRefusal(value: object): value is Refusal {
  return "code" in value;
}
