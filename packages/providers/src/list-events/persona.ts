import type { ListEvents, Payload } from "@hookwell/core";
import { linkParameter } from "./links.ts";

export const listEvents: ListEvents = {
  baseUrl: "https://api.withpersona.com",
  wholeAccount: true,
  newestFirst: true,
  advice: "Check that the API key may read events, and that it is of the webhook's environment.",
  async page({ cursor, key, call }) {
    const { json } = await call({
      path: "/api/v1/events",
      query: { "page[size]": 100, "page[after]": cursor },
      headers: { authorization: `Bearer ${key}` },
    });
    return {
      events: json.data.map((data: Payload) => {
        const { attributes } = data;
        // A delivery wraps its event in `data`.
        return { at: attributes["created-at"] ?? attributes.createdAt ?? attributes.created_at, payload: { data } };
      }),
      next: json.links.next && linkParameter(json.links.next, "page[after]"),
    };
  },
};
