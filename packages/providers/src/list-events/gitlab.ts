import type { ListEvents, ListedEvent, Payload } from "@hookwell/core";
import { nextInLinkHeader } from "./links.ts";

/** The others may be custom headers with credentials, or a signature that no longer fits the payload. */
const KEPT_HEADERS = /^(?:webhook-id|idempotency-key|x-gitlab-(?:event|event-uuid|instance|webhook-uuid))$/;

const lowerCased = (headers: Payload): Record<string, string> =>
  Object.fromEntries(Object.entries<string>(headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]));

function readEntry({ created_at, request_headers, request_data, response_headers }: Payload): ListedEvent {
  const headers = lowerCased(request_headers);
  return {
    // Older versions leave `created_at` out.
    at: created_at ?? headers["webhook-timestamp"] ?? lowerCased(response_headers).date,
    headers: Object.fromEntries(Object.entries(headers).filter(([name]) => KEPT_HEADERS.test(name))),
    // GitLab logs this marker in place of a large payload.
    payload: request_data?.oversize === true ? undefined : request_data,
  };
}

/** A webhook's log of requests. New entries push the others to later pages, which can repeat one but not skip one. */
export const listEvents: ListEvents = {
  baseUrl: "https://gitlab.com",
  historyDays: 7,
  hook: { pattern: /^\/?(?:projects|groups)\/\w[\w.%-]*\/hooks\/\d+$/, example: "projects/42/hooks/123" },
  newestFirst: true,
  advice: "Check the hook's path, and that the token may read its webhooks.",
  async page({ cursor, hook = "", key, call }) {
    const { json, headers } = await call({
      path: `/api/v4/${hook.replace(/^\//, "")}/events`,
      // This list refuses a larger page.
      query: { per_page: 20, page: cursor },
      headers: { "private-token": key },
    });
    return { events: json.map(readEntry), next: headers["x-next-page"] ?? nextInLinkHeader(headers.link, "page") };
  },
};
