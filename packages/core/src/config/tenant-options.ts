import type { Content } from "./provider.ts";

export type TenantLookup<Found> = (tenant: string) => Found | null | undefined | PromiseLike<Found | null | undefined>;

export interface TenantOptions {
  /**
   * Returns the live secrets of the tenant in `/webhooks/<source>/<tenant>`, or undefined if there is no such tenant.
   *
   * @example
   * toden("kyc", { tenants: { secrets: async (id) => (await findCustomer(id))?.webhookSecret } });
   */
  secrets?: TenantLookup<string | readonly (string | null | undefined)[]>;
  /**
   * Reads the tenant from a verified event, where one secret signs for all tenants. It should read signed content.
   *
   * @example
   * stripe("connect", { secrets: env("STRIPE_SECRET"), tenants: { from: ({ payload }) => payload.account } });
   */
  from?(content: Content): string | number | null | undefined;
  /** Returns the tenant's own API key, for `fetchCurrent` and catch-up, and its `hook` where catch-up needs one. */
  api?: TenantLookup<{ key: string; baseUrl?: string; hook?: string }>;
  /** How long a result of `secrets` is used before it is looked up again. 60,000 by default. */
  cacheMs?: number;
}
