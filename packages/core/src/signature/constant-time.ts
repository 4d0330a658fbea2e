import { hash, timingSafeEqual } from "node:crypto";

/**
 * Compares two credentials. The time taken reveals neither their content nor their length.
 *
 * @example
 * const isValid = equalInConstantTime(headers["x-acme-token"] ?? "", expectedToken);
 */
export function equalInConstantTime(left: string | Buffer, right: string | Buffer): boolean {
  const digest = (value: string | Buffer) => hash("sha256", value, "buffer");
  return timingSafeEqual(digest(left), digest(right));
}
