import type { Content } from "./provider.ts";

export type TenantLookup<Found> = (tenant: string) => Found | null | undefined | PromiseLike<Found | null | undefined>;

export interface TenantOptions {
  /**
   * Returns the live secrets of the tenant in `/webhooks/<source>/<tenant>`, or undefined if there is no such tenant.
   * Null and empty entries are ignored. Ingest, `send`, `drill` and admin call it, and workers never do. If none of a
   * tenant's secrets has a valid format, its deliveries get 503.
   *
   * @example
   * toden("kyc", { tenants: { secrets: async (id) => (await findCustomer(id))?.webhookSecret } });
   */
  secrets?: TenantLookup<string | readonly (string | null | undefined)[]>;
  /**
   * Reads the tenant from a verified event, where one secret signs for all tenants. It should read signed content. It
   * is called for each event of a batch. An invalid id is replaced by `sha256:` and its hash. If a vendor's id repeats
   * between tenants, each gets its event, but a seeded key counts for all. Rejections have no tenant, because nothing
   * in them is verified.
   *
   * @example
   * stripe("connect", { secrets: env("STRIPE_SECRET"), tenants: { from: ({ payload }) => payload.account } });
   */
  from?(content: Content): string | number | null | undefined;
  /**
   * Returns the tenant's own API key, for `fetchCurrent` and catch-up, and its `hook` where catch-up needs one. It is
   * called for each read and each page, and also works with `from`. An event with no tenant uses the source's `api`.
   */
  api?: TenantLookup<{ key: string; baseUrl?: string; hook?: string }>;
  /** How long a result of `secrets` is used before it is looked up again. 60,000 by default. */
  cacheMs?: number;
}
