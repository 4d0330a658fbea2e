// Each vendor's list of events on loopback, with the parameters, limits and paging of its API description. Pages are
// kept short, so that a few events fill several.
import { signDelivery } from "hookwell/testing";
import { startMockServer } from "../harness/mock-server.ts";

export const API_KEY = "key-for-the-list";
export const HOOKS = { github: "repos/acme/shop/hooks/7", gitlab: "projects/42/hooks/7" };

const json = (body, headers = {}, status = 200) => ({
  status,
  headers: { "content-type": "application/json", ...headers },
  body: typeof body === "string" ? body : JSON.stringify(body),
});
const refuse = (status) => json({ error: { message: `Refused ${API_KEY}` } }, {}, status);
const iso = ({ atMs }) => new Date(atMs).toISOString();

/** The page that follows the event with the id `after`. */
function pageAfter(events, after, size) {
  const start = after ? events.findIndex(({ id }) => id === after) + 1 : 0;
  return { page: events.slice(start, start + size), hasMore: start + size < events.length };
}

function stripe({ url, query, headers, events, size }) {
  if (url.pathname !== "/v1/events") return refuse(404);
  const types = [...query].filter(([name]) => /^types\[\d*\]$/.test(name)).map(([, type]) => type);
  const pattern = query.get("type");
  if (types.length > 20 || (pattern && types.length > 0) || query.get("limit") > 100) return refuse(400);
  const listed = events.filter(
    ({ type, payload, account }) =>
      account === headers["stripe-account"] &&
      (types.length === 0 || types.includes(type)) &&
      (!pattern || new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(type)) &&
      payload.created >= (query.get("created[gte]") ?? 0) &&
      payload.created <= (query.get("created[lte]") ?? Number.POSITIVE_INFINITY),
  );
  const { page, hasMore } = pageAfter(listed, query.get("starting_after"), size(query.get("limit") ?? 10));
  return json(`{"object":"list","url":"/v1/events","has_more":${hasMore},"data":[${page.map(({ body }) => body)}]}`);
}

/** Past 2^53, and odd, so that a JavaScript number cannot hold it. */
const deliveryId = ({ number }) => 3_800_000_000_000_000_001n + 2n * BigInt(number);

function github({ url, query, events, size, link }) {
  const [path, id] = url.pathname.split(/(?<=deliveries)\//);
  if (path !== `/${HOOKS.github}/deliveries`) return refuse(404);
  const describe = (event, more) => {
    const [name, action = null] = event.type.split(".");
    const fields = { guid: event.id, delivered_at: iso(event), redelivery: false, event: name, action, ...more };
    return `{"id":${deliveryId(event)},${JSON.stringify(fields).slice(1)}`;
  };
  if (id) {
    const event = events.find((one) => String(deliveryId(one)) === id);
    const request = event && { headers: event.headers, payload: event.isGone ? null : event.payload };
    return event ? json(describe(event, { request })) : refuse(404);
  }
  // A redelivery has the same guid, so the cursor names the attempt.
  const attempts = events.map((event) => ({ id: `${event.id}_${event.number}`, event }));
  const { page, hasMore } = pageAfter(attempts, query.get("cursor")?.slice(3), size(query.get("per_page") ?? 30));
  const next = hasMore ? { link: `<${link("cursor", `v1_${page.at(-1).id}`)}>; rel="next"` } : {};
  return json(`[${page.map(({ event }) => describe(event))}]`, next);
}

function gitlab({ url, query, events, size, link }) {
  if (url.pathname !== `/api/v4/${HOOKS.gitlab}/events`) return refuse(404);
  if (query.get("per_page") > 20) return refuse(400);
  const [number, perPage] = [Number(query.get("page") ?? 1), size(query.get("per_page") ?? 20)];
  const entries = events.slice((number - 1) * perPage, number * perPage).map((event) => ({
    id: event.number,
    request_headers: {
      "X-Gitlab-Token": "[REDACTED]",
      "X-Custom-Password": "custom-header-value",
      "Idempotency-Key": event.hasNoKey ? undefined : event.id,
    },
    request_data: event.isGone ? { oversize: true } : event.payload,
    response_status: "internal error",
    created_at: iso(event),
  }));
  if (number * perPage >= events.length) return json(entries, { "x-next-page": "" });
  return json(entries, { "x-next-page": number + 1, link: `<${link("page", number + 1)}>; rel="next"` });
}

function paddle({ url, query, events, size, link }) {
  if (url.pathname !== "/events") return refuse(404);
  const types = query.get("event_type")?.split(",");
  const listed = events.filter(({ type }) => types?.includes(type) ?? true);
  if (query.get("order_by") === "id[ASC]") listed.reverse();
  const perPage = size(Math.min(query.get("per_page") ?? 50, 200));
  const { page, hasMore } = pageAfter(listed, query.get("after"), perPage);
  const next = link("after", page.at(-1)?.id ?? "");
  return json({
    data: page.map(({ payload: { notification_id: _, ...event } }) => event),
    meta: { pagination: { per_page: perPage, next, has_more: hasMore, estimated_total: listed.length } },
  });
}

function square({ url, method, body, events, size }) {
  if (method !== "POST" || url.pathname !== "/v2/events") return refuse(404);
  const { cursor, limit = 100, query = {} } = JSON.parse(body);
  // A cursor is valid only with the query that produced it.
  const [after, original] = cursor ? JSON.parse(atob(cursor)) : [];
  if (limit > 100 || (cursor && original !== JSON.stringify(query))) return refuse(400);
  const cursorAfter = (id) => btoa(JSON.stringify([id, JSON.stringify(query)]));
  // A page may hold fewer events than the limit, even none.
  if (!cursor) return json({ cursor: cursorAfter(null) });
  const { event_types: types, created_at: { start_at = "0", end_at = "9" } = {} } = query.filter ?? {};
  const listed = events.filter(
    (one) => (types?.includes(one.type) ?? true) && iso(one) >= start_at && iso(one) <= end_at,
  );
  if (query.sort?.order === "ASC") listed.reverse();
  const { page, hasMore } = pageAfter(listed, after, size(limit));
  if (page.length === 0) return json({});
  return json({
    events: page.map(({ payload }) => payload),
    cursor: hasMore ? cursorAfter(page.at(-1).id) : undefined,
  });
}

function persona({ url, query, events, size, link }) {
  if (url.pathname !== "/api/v1/events") return refuse(404);
  if (query.get("page[size]") > 100) return refuse(400);
  const { page, hasMore } = pageAfter(events, query.get("page[after]"), size(query.get("page[size]") ?? 10));
  const next = hasMore ? link("page[after]", page.at(-1).id).replace(url.origin, "") : null;
  return json({ data: page.map(({ payload }) => payload.data), links: { prev: null, next } });
}

const LISTS = { stripe, github, gitlab, paddle, square, persona };

/**
 * Starts one vendor's API. `add` puts an event in its list. `intercept` may answer a request in the list's place, and
 * `linkOrigin` sends the links to next pages elsewhere.
 */
export async function startVendorApi(vendor, cleanUp, { key = API_KEY } = {}) {
  const api = {
    events: [],
    pageSize: 3,
    intercept: undefined,
    linkOrigin: undefined,
    /** Returns the event, whose `draft` is its delivery. */
    add(source, { id, type, atMs = Date.now(), edit = (body) => body, ...marks }) {
      const sample = signDelivery(source, { id, type, at: new Date(atMs), secrets: "sample", tenant: marks.tenant });
      const body = edit(String(sample.body));
      const event = { id, type, atMs, body, payload: JSON.parse(body), headers: sample.headers, ...marks };
      api.events.push(Object.assign(event, { number: api.events.length, draft: { id, type, body } }));
      return event;
    },
  };
  const server = await startMockServer(async (request) => {
    const intercepted = await api.intercept?.(request);
    if (intercepted) return intercepted;
    const { authorization, "private-token": token } = request.headers;
    if ((token ?? authorization?.replace(/^(bearer|token) /i, "")) !== key) return refuse(401);
    const url = new URL(request.url, server.url);
    function link(name, value) {
      const next = new URL(request.url, api.linkOrigin ?? server.url);
      next.searchParams.set(name, value);
      return next.href;
    }
    const events = api.events.toSorted((left, right) => right.atMs - left.atMs || right.number - left.number);
    const size = (asked) => Math.min(Number(asked), api.pageSize);
    return LISTS[vendor]({ ...request, url, query: url.searchParams, events, size, link });
  }, cleanUp);
  return Object.assign(api, server);
}
