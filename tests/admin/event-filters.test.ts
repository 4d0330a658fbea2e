// Each filter in the table is tried with the values that the events themselves have, so a new one is tested at once.
import { toden } from "hookwell/providers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { EVENT_FILTERS } from "../../packages/operations/src/event-filter.ts";
import { startInProcess } from "../harness/in-process.ts";

const kyc = toden("kyc", { secrets: "secret", tenants: { from: ({ payload }) => payload.customer } });
const other = toden("other", { secrets: "secret" });

const handler = kyc.onEvery("*", {
  name: "all",
  retry: { attempts: 1 },
  run({ event }) {
    if (event.key !== "handled") throw new Error("Refused.");
  },
});

const update = (id, customer, verificationId, hour) => ({
  id,
  payload: {
    customer,
    verificationId,
    externalUserId: `user_${verificationId}`,
    status: "approved",
    changedAt: `2026-01-01T${hour}:00:00Z`,
  },
});

const textsIn = (value) => (typeof value === "object" ? Object.values(value ?? {}).flatMap(textsIn) : [String(value)]);

let site, stop, events;
afterAll(() => stop?.());
beforeAll(async () => {
  site = await startInProcess({ sources: [kyc, other], handlers: [handler] }, (end) => (stop = end));
  const deliveries = [
    [kyc, update("newer", "acme", "first", 11)],
    [kyc, update("older", "acme", "first", 10)],
    [kyc, update("handled", "globex", "second", 10)],
    [kyc, { payload: { id: "plain", event: "account.closed", customer: "globex", data: {} } }],
    [other, update("elsewhere", "acme", "third", 10)],
  ];
  for (const delivery of deliveries) {
    await site.deliver(...delivery);
    await site.drained();
  }
  const { items } = await site.api.get("/events");
  events = await Promise.all(items.map(({ id }) => site.api.get(`/events/${id}`)));
});

/** Finds a value that leaves out some of the dead events, and so narrows every operation. It prefers one that keeps some. */
async function findNarrowing(name) {
  const dead = events.filter(({ state }) => state === "dead");
  const shown = events.flatMap(({ headers, body, runs, ...event }) => textsIn(event));
  const found = [];
  for (const value of new Set([...(EVENT_FILTERS[name].field.options ?? []), ...shown])) {
    const { status, body } = await site.api.call(`/events?${new URLSearchParams({ [name]: value })}`);
    if (status !== 200) continue;
    const kept = dead.filter(({ id }) => body.items.some((event) => event.id === id)).length;
    if (kept < dead.length) found.push({ filter: { [name]: value }, listed: body.items, kept });
    if (kept > 0 && kept < dead.length) break;
  }
  return found.find(({ kept }) => kept > 0) ?? found.find(({ listed }) => listed.length > 0) ?? found[0];
}

const idsOf = (items) => items.map(({ id, eventId }) => eventId ?? id).sort();

test.each(Object.keys(EVENT_FILTERS))("%s narrows events, replay, cancel and export alike", async (name) => {
  const narrowing = await findNarrowing(name);
  expect(narrowing, "no value leaves an event out of the list").toBeDefined();
  const { filter, listed } = narrowing;
  const handled = listed.filter(({ source }) => source === "kyc");

  const replay = await site.api.preview("/replay", { ...filter, handler: "all", includeDone: true });
  expect(idsOf(replay.examples)).toEqual(idsOf(handled));

  const cancel = await site.api.preview("/cancel", { ...filter, handler: "all" });
  expect(idsOf(cancel.examples)).toEqual(idsOf(handled.filter(({ state }) => state === "dead")));

  const lines = await (await site.request(`/api/v1/events/export?${new URLSearchParams(filter)}`)).text();
  const exported = lines.split("\n").flatMap((line) => (line ? JSON.parse(line).key : []));
  expect(exported.sort()).toEqual(listed.map(({ key }) => key).sort());
});

test.each(["/events", "/handlers/replay", "/handlers/cancel"])("the form of %s has every filter", async (path) => {
  const everyFilter = Object.fromEntries(Object.keys(EVENT_FILTERS).map((name) => [name, "x"]));
  const page = await (await site.request(`${path}?${new URLSearchParams(everyFilter)}`)).text();
  for (const name of Object.keys(EVENT_FILTERS)) expect(page).toMatch(new RegExp(`<(input|select) name="${name}"`));
});
