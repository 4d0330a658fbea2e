import type { KeyObject } from "node:crypto";
import type { Delivery, Refusal } from "../delivery.ts";

/** What a delivery claims, read without any secret. */
export interface Offer {
  /** The signed time, where the scheme has one. */
  signedAtMs?: number;
  /** A replay window that the sender asks for. It can only narrow the source's own. */
  windowSeconds?: number;
  /** Whether any offered signature was made with this key, compared in constant time. */
  matches(key: KeyObject): boolean;
  /** The answer where no key matches, for a scheme that knows more than `signature_mismatch` says. */
  mismatch?: Refusal;
}

export interface Signing {
  /** Signs with each secret where the header holds a list, otherwise with the first. */
  secrets: readonly string[];
  nowMs: number;
  publicUrl?: string;
}

/** A way to sign deliveries. It both verifies and signs, so that every source can be rehearsed. */
export interface Scheme {
  /** Every header that can carry a signature. The console masks them. */
  headers: readonly string[];
  /** Whether the source needs `publicUrl`. */
  signsUrl?: boolean;
  /** Throws an Error that says what a secret should look like, and does not quote it. */
  importKey(secret: string): KeyObject;
  read(delivery: Delivery, publicUrl: string | undefined): Offer | Refusal;
  sign(delivery: Delivery, signing: Signing): Delivery;
}
