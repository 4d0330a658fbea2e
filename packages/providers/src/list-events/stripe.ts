import type { ListEvents, Payload } from "@hookwell/core";

const MAX_TYPES = 20;

/** A request takes either up to 20 exact types or one pattern, so a pass goes through several lists. */
function filtersOf(types: readonly string[] = ["*"]): Record<string, string | string[]>[] {
  if (types.includes("*")) return [{}];
  const exact = types.filter((type) => !type.endsWith("*"));
  const groups = Array.from({ length: Math.ceil(exact.length / MAX_TYPES) }, (_, index) => ({
    "types[]": exact.slice(index * MAX_TYPES, (index + 1) * MAX_TYPES),
  }));
  return [...groups, ...types.filter((type) => type.endsWith("*")).map((type) => ({ type }))];
}

/** Snapshot events. The cursor is the number of the list and the last event read from it. */
export const listEvents: ListEvents = {
  baseUrl: "https://api.stripe.com",
  historyDays: 30,
  wholeAccount: true,
  advice: "Check that the API key may read events, and that it is of the endpoint's account and mode.",
  async page({ since, until, cursor = "0", types, tenant, key, call }) {
    const [list = "0", after] = cursor.split(" ");
    const filters = filtersOf(types);
    const account = tenant?.startsWith("acct_") ? tenant : undefined;
    const { json } = await call({
      path: "/v1/events",
      query: {
        limit: 100,
        "created[gte]": Math.floor(since.getTime() / 1000),
        "created[lte]": Math.floor(until.getTime() / 1000),
        starting_after: after,
        ...filters[Number(list)],
      },
      headers: { authorization: `Bearer ${key}`, ...(account && { "stripe-account": account }) },
    });
    const events: Payload[] = json.data;
    // A Connect endpoint's deliveries name their account, which the account's own list need not do.
    if (account) for (const event of events) event.account ??= account;
    const nextList = Number(list) + 1 < filters.length ? String(Number(list) + 1) : undefined;
    return {
      events: events.map((payload) => ({ at: payload.created, payload })).reverse(),
      next: json.has_more ? `${list} ${events.at(-1).id}` : nextList,
    };
  },
};
