import type { KeyObject } from "node:crypto";
import type { Delivery, Refusal } from "../delivery.ts";
import type { KeyLookup } from "./key-lookup.ts";

/** The signatures and signed time that a delivery offers. Reading them needs no secret, and proves nothing yet. */
export interface Offer {
  /** The signed time, where the scheme has one. */
  signedAtMs?: number;
  /** A replay window that the sender asks for. It can only narrow the source's own. */
  windowSeconds?: number;
  /** Whether any offered signature was made with this key, compared in constant time. */
  matches(key: KeyObject): boolean;
  /** The refusal to use if no key matches, for a scheme that can be more specific than `signature_mismatch`. */
  mismatch?: Refusal;
  /**
   * For a delivery that names one of the vendor's keys. Called for each secret if none matches by itself, with the
   * provider's secret options. Returns undefined if the delivery cannot be meant for that secret.
   */
  lookUp?(key: KeyObject, options: Readonly<Record<string, string | undefined>>): KeyLookup | undefined;
}

export interface Signing {
  /** Signs with each secret where the header holds a list, otherwise with the first. */
  secrets: readonly string[];
  nowMs: number;
  publicUrl?: string;
}

/** A signature scheme. It can sign as well as verify, so that test deliveries can be sent to every source. */
export interface Scheme {
  /** Every header that can carry a signature. The console masks them. */
  headers: readonly string[];
  /** Headers that hold a reusable credential. They are never stored, so their rejections cannot be retried. */
  credentialHeaders?: readonly string[];
  /** Whether offers have `lookUp`, so that only a test key can sign. */
  fetchesKeys?: boolean;
  /** The unsigned header, if any, in which the sender asks for a narrower window. */
  windowHeader?: string;
  /** Whether the source needs `publicUrl`. */
  signsUrl?: boolean;
  /** The `WWW-Authenticate` header of a 401, for a sender that sends its credentials only when asked. */
  challenge?: string;
  /**
   * Accepts a delivery with no signature, for a vendor that sends only an id and has you ask its API. Anyone can send
   * one, so accept nothing but that id. The source then needs `api`, and its `secrets` are optional.
   */
  allowsUnsigned?(delivery: Delivery): boolean;
  /**
   * Throws an Error that says what a secret should look like, and does not quote it. It is called once for each secret.
   */
  importKey(secret: string): KeyObject;
  /**
   * It receives untrusted input and must not throw. Hookwell checks the replay window, and then calls `matches` for
   * each secret.
   */
  read(delivery: Delivery, publicUrl: string | undefined): Offer | Refusal;
  /** Returns the delivery as the vendor would send it. */
  sign(delivery: Delivery, signing: Signing): Delivery;
}
