import { createHash, timingSafeEqual } from "node:crypto";

/** Compares digests, so that neither the content nor the length of a credential shows in the time taken. */
export function equalInConstantTime(left: string | Buffer, right: string | Buffer): boolean {
  const digest = (value: string | Buffer) => createHash("sha256").update(value).digest();
  return timingSafeEqual(digest(left), digest(right));
}
