import type { KeyObject } from "node:crypto";

export interface LiveSecret {
  /** Names the secret without showing it: its variable, its file, or its place in the list. */
  label: string;
  value: string;
  key: KeyObject;
}

/** A source's secrets, resolved. */
export interface Keys {
  secrets: readonly LiveSecret[];
  /** `username:password`. */
  basicAuth?: string;
  /** The provider's own secret options, by name. */
  options: Readonly<Record<string, string | undefined>>;
}
