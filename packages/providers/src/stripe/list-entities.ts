import type { ListEntities, Payload } from "@hookwell/core";
import { accountIn, COLLECTIONS, headersFor } from "./fetch-current.ts";

/** Stripe has no list of mandates, lists only open reviews, and leaves out payment methods unless a customer is named. */
const UNLISTED = ["mandate", "review", "payment_method"];

/** The lists that leave out ended objects by default, with the filters that together cover all of them. */
const FILTERS: Record<string, Record<string, string>[]> = {
  subscription: [{ status: "all" }],
  price: [{ active: "true" }, { active: "false" }],
};

/** The cursor is the number of the filter and the last object read with it. */
export const listEntities: ListEntities = {
  baseUrl: "https://api.stripe.com",
  kinds: [...COLLECTIONS.keys()].filter((kind) => !UNLISTED.includes(kind)),
  advice: "Check that the API key may read that kind, and that it is of the endpoint's account and mode.",
  async page({ kind, cursor = "0", tenant, key, version, call }) {
    // The user chooses some ids, and they may contain spaces.
    const [, number = "0", after] = /^(\d+)(?: (.*))?$/s.exec(cursor) ?? [];
    const filters = FILTERS[kind] ?? [{}];
    const { json } = await call({
      path: `/v1/${COLLECTIONS.get(kind)}`,
      query: { limit: 100, starting_after: after, ...filters[Number(number)] },
      headers: headersFor(key, version, accountIn(tenant)),
    });
    const objects: Payload[] = json.data;
    const nextFilter = Number(number) + 1 < filters.length ? String(Number(number) + 1) : undefined;
    return { objects, next: json.has_more ? `${number} ${objects.at(-1).id}` : nextFilter };
  },
};
