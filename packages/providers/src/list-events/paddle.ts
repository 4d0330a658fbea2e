import type { ListEvents, Payload } from "@hookwell/core";
import { linkParameter } from "./links.ts";

export const listEvents: ListEvents = {
  baseUrl: (key) => (key.startsWith("pdl_sdbx_") ? "https://sandbox-api.paddle.com" : "https://api.paddle.com"),
  historyDays: 90,
  wholeAccount: true,
  newestFirst: true,
  advice: "Check that the API key has not expired and may read notifications.",
  async page({ cursor, types, key, call }) {
    // Paddle has no patterns.
    const exact = types?.some((type) => type.endsWith("*")) ? undefined : types;
    const { json } = await call({
      path: "/events",
      query: { per_page: 200, order_by: "id[DESC]", event_type: exact?.join(","), after: cursor },
      headers: { authorization: `Bearer ${key}` },
    });
    // The last page has a `next` link too.
    const { has_more: hasMore, next } = json.meta.pagination;
    return {
      events: json.data.map((payload: Payload) => ({ at: payload.occurred_at, payload })),
      next: hasMore ? linkParameter(next, "after") : undefined,
    };
  },
};
