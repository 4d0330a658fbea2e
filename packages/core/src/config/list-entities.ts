// How a provider lists its vendor's existing objects, for a backfill. As with `listEvents`, Hookwell sends the requests.
import type { Payload } from "../events/payload.ts";
import { listFields } from "./catch-up.ts";
import type { ListEvents, PageQuery } from "./list-events.ts";
import { is } from "./shape.ts";

export interface EntityQuery extends Pick<PageQuery, "cursor" | "tenant" | "key" | "call"> {
  kind: string;
  /** From `api.version`, or else from the source's latest webhook. */
  version: string | undefined;
}

export interface EntityPage {
  /** Each as `fetchCurrent` would return it. */
  objects: readonly Payload[];
  /** The cursor of the next page, or nothing after the last. It is stored unencrypted until the backfill ends. */
  next?: string | null;
}

/**
 * Gives backfill to a provider, which also needs `fetchCurrent.asWebhook`.
 *
 * @example
 * listEntities: {
 *   baseUrl: "https://api.acme.example",
 *   kinds: ["order"],
 *   async page({ cursor, key, call }) {
 *     const { json } = await call({ path: "/orders", query: { cursor }, headers: { authorization: `Bearer ${key}` } });
 *     return { objects: json.orders, next: json.next };
 *   },
 * }
 */
export interface ListEntities extends Pick<ListEvents, "baseUrl" | "advice"> {
  /** The kinds that the API lists. */
  kinds: readonly string[];
  page(query: EntityQuery): Promise<EntityPage>;
}

export const listEntitiesShape = is.object({
  ...listFields,
  kinds: is.array(is.text).notEmpty("must name at least one kind"),
});
