/** What a handler listens to. It is kept in Postgres, so that any worker can dispatch for any handler. */
export interface Subscription {
  handler: string;
  source: string;
  /** For `onEvery`; empty for `onLatest`. */
  patterns: readonly string[];
  /** For `onLatest`. */
  entityKind: string | null;
}

/** A pattern is a type, or a prefix that ends in `*`. */
export function matchesType(patterns: readonly string[], type: string): boolean {
  return patterns.some((pattern) => (pattern.endsWith("*") ? type.startsWith(pattern.slice(0, -1)) : pattern === type));
}
