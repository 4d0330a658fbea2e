// Stripe's routes for reading objects on loopback, with the paging, filters and errors of its API description.
import { startMockServer } from "../harness/mock-server.ts";

export const API_KEY = "sk_test_for_the_mock";

const COLLECTIONS = {
  "checkout.sessions": "checkout.session",
  accounts: "account",
  customers: "customer",
  subscriptions: "subscription",
  prices: "price",
  invoices: "invoice",
};

/** What each list shows unless a parameter says otherwise. */
const FILTERS = {
  subscription: (object, { status }) =>
    status ? [object.status, "all"].includes(status) : object.status !== "canceled",
  price: (object, { active = "true" }) => String(object.active) === active,
};
const PARAMETERS = { subscription: ["status"], price: ["active"] };

const refuse = (status, code) => ({ status, body: JSON.stringify({ error: { code, type: "invalid_request_error" } }) });

export const subscription = (id, status, more) => ({
  object: "subscription",
  id,
  status,
  customer: `cus_of_${id}`,
  created: 1_700_000_000,
  ...more,
});

let events = 0;

/** A draft of the webhook that shows an object. */
export const webhook = (object, { change = "updated", agoMs = 0, previous, ...envelope } = {}) => ({
  payload: {
    id: `evt_${++events}`,
    type: `${object.object === "subscription" ? "customer." : ""}${object.object}.${change}`,
    created: Math.floor((Date.now() - agoMs) / 1000),
    api_version: "2025-03-31.basil",
    ...envelope,
    data: { object, previous_attributes: previous },
  },
});

/**
 * `put` adds or replaces an object, and `lagMs` hides such a change for a while. `intercept` may answer a request in the
 * API's place, and gets the reply that it would have had.
 */
export async function startStripe(cleanUp) {
  const versions = new Map();
  const api = {
    intercept: undefined,
    put(object, { account, lagMs = 0 } = {}) {
      const key = `${account} ${object.id}`;
      versions.set(key, [...(versions.get(key) ?? []), { object, account, fromMs: Date.now() + lagMs }]);
      return object;
    },
    remove: ({ id }) => versions.delete(`undefined ${id}`),
    callsAbout: (text) => server.requests.filter(({ url }) => url.includes(text)),
  };

  function answer({ url, headers }) {
    if (headers.authorization !== `Bearer ${API_KEY}`) return refuse(401);
    const { pathname, searchParams } = new URL(url, "http://stripe");
    const [, , collection, id, rest] = pathname.replace("checkout/", "checkout.").split("/");
    const kind = COLLECTIONS[collection];
    if (!kind || rest !== undefined) return refuse(404);
    const newestFirst = [...versions.values()]
      .flatMap((all) => all.findLast(({ fromMs }) => fromMs <= Date.now()) ?? [])
      .flatMap(({ object, account }) => (object.object === kind && account === headers["stripe-account"] ? object : []))
      .reverse();
    if (id !== undefined) {
      const object = newestFirst.find((one) => one.id === decodeURIComponent(id));
      return object ? { status: 200, body: JSON.stringify(object) } : refuse(404, "resource_missing");
    }
    const { limit = 10, starting_after: after, ...filters } = Object.fromEntries(searchParams);
    if (limit > 100 || Object.keys(filters).some((name) => !PARAMETERS[kind]?.includes(name)))
      return refuse(400, "parameter_unknown");
    const start = newestFirst.findIndex((one) => one.id === after) + 1;
    if (after && start === 0) return refuse(400, "resource_missing");
    const listed = newestFirst.slice(start).filter((object) => FILTERS[kind]?.(object, filters) ?? true);
    const page = { object: "list", url: pathname, has_more: listed.length > limit, data: listed.slice(0, limit) };
    return { status: 200, body: JSON.stringify(page) };
  }

  const server = await startMockServer(async (request) => {
    const reply = answer(request);
    return (await api.intercept?.(request, reply)) ?? reply;
  }, cleanUp);
  return Object.assign(api, server, { options: { key: API_KEY, baseUrl: server.url } });
}
