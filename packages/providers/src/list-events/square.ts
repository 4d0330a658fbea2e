import type { ListEvents, Payload } from "@hookwell/core";

export const listEvents: ListEvents = {
  baseUrl: "https://connect.squareup.com",
  historyDays: 28,
  wholeAccount: true,
  advice: "Use the application's personal access token, and enable the list once with PUT /v2/events/enable.",
  async page({ since, until, cursor, types, key, call }) {
    const filter = {
      // Square has no patterns.
      event_types: types?.some((type) => type.endsWith("*")) ? undefined : types,
      created_at: { start_at: since.toISOString(), end_at: until.toISOString() },
    };
    const { json } = await call({
      path: "/v2/events",
      body: { cursor, limit: 100, query: { filter, sort: { field: "DEFAULT", order: "ASC" } } },
      headers: { authorization: `Bearer ${key}` },
    });
    if (json.errors?.length) throw new Error("Square reported errors.");
    // An empty page has no `events` field.
    const events: Payload[] = json.events ?? [];
    return { events: events.map((payload) => ({ at: payload.created_at, payload })), next: json.cursor };
  },
};
