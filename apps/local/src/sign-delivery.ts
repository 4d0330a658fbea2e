import { authenticate, composeDelivery, type Draft, type Source } from "@hookwell/core";
import { resolveKeys } from "@hookwell/service";

export interface SignOptions extends Draft {
  /** Signs with these in place of the source's own, as a private key must for a public-key scheme. */
  secrets?: string | readonly string[];
  /** The time to sign with. Now by default. */
  at?: Date;
}

/** It can be given to `fetch` as it is, with `path` after the server's URL. */
export interface SignedDelivery {
  path: string;
  method: string;
  headers: Record<string, string>;
  body: Buffer<ArrayBuffer>;
}

/** The request that the vendor would send. */
export function signDelivery(source: Source, options: SignOptions = {}, directory = process.cwd()): SignedDelivery {
  const nowMs = options.at?.getTime() ?? Date.now();
  const given = options.secrets === undefined ? undefined : [options.secrets].flat();
  // Given secrets stand in for the source's, which then need not be set.
  const unkeyed = given && { ...source, options: { ...source.options, secrets: given } };
  const keys = resolveKeys(unkeyed ?? source, directory);
  const { method, query, headers, body } = authenticate(source, keys, composeDelivery(source, options, nowMs), nowMs);
  return { path: `/webhooks/${source.name}${query}`, method, headers, body } as SignedDelivery;
}
