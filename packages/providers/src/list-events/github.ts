import type { ListEvents, Payload } from "@hookwell/core";
import { joinType } from "../spelling.ts";
import { nextInLinkHeader } from "./links.ts";

/** A webhook's log of deliveries. It has no payloads, so each missing event costs one more request. */
export const listEvents: ListEvents = {
  baseUrl: "https://api.github.com",
  historyDays: 3,
  hook: {
    pattern: /^\/?(?:(?:repos\/[\w-]+\/(?!\.+\/)[\w.-]+|orgs\/[\w-]+)\/hooks\/\d+|app\/hook)$/,
    example: "repos/acme/shop/hooks/123",
  },
  newestFirst: true,
  advice: "Check the hook's path, and that the token may read its webhooks.",
  // A secondary rate limit leaves quota and need not name a wait. GitHub then asks for at least a minute.
  rateLimitWaitMs: ({ status, body }) =>
    status === 429 || (status === 403 && /secondary rate limit/i.test(body)) ? 60_000 : undefined,
  async page({ cursor, hook = "", key, call }) {
    const path = `/${hook.replace(/^\//, "")}/deliveries`;
    const headers = { authorization: `Bearer ${key}`, accept: "application/vnd.github+json" };
    const answer = await call({ path, query: { per_page: 100, cursor }, headers });
    return {
      events: answer.json.map(({ id, guid, event, action, delivered_at }: Payload) => ({
        at: delivered_at,
        type: joinType(event, action),
        // A redelivery has a new id and the same guid.
        headers: { "x-github-delivery": guid, "x-github-event": event },
        // An id past 2^53 is parsed as text, so it keeps its digits.
        fetchPayload: async () =>
          (await call({ path: `${path}/${encodeURIComponent(id)}`, headers })).json.request.payload,
      })),
      next: nextInLinkHeader(answer.headers.link, "cursor"),
    };
  },
};
