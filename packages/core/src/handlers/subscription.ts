import { hash } from "node:crypto";

/** What a handler listens to. It is kept in Postgres, so that any worker can dispatch for any handler. */
export interface Subscription {
  handler: string;
  source: string;
  /** For `onEvery`; empty for `onLatest`. */
  patterns: readonly string[];
  /** For `onLatest`. */
  entityKind: string | null;
}

/** Each run carries the key of the subscription that it was made for, and only a handler with that key claims it. */
export interface KeyedSubscription extends Subscription {
  key: string;
}

export function withKey(subscription: Subscription): KeyedSubscription {
  const { source, patterns, entityKind } = subscription;
  const key = hash("sha256", JSON.stringify([source, patterns.toSorted(), entityKind])).slice(0, 10);
  return { ...subscription, key };
}

/** The type of a refresh, whose payload is an answer of the vendor's API and not a webhook. */
export const REFRESHED_TYPE = "hookwell.refreshed";

/** A pattern is a type, or a prefix that ends in `*`. A lone `*` means all the vendor's events, and so not a refresh. */
export function matchesType(patterns: readonly string[], type: string): boolean {
  return patterns.some((pattern) => {
    if (pattern === "*") return type !== REFRESHED_TYPE;
    return pattern.endsWith("*") ? type.startsWith(pattern.slice(0, -1)) : pattern === type;
  });
}
