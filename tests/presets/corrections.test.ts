// The corrections that need stored state, with each event dispatched before the next one arrives.
import { expect, test } from "vitest";
import { usePresets } from "./preset-stack.ts";

const presets = usePresets();

const at = (second) => new Date(Date.UTC(2026, 0, 1, 10, 0, second)).toISOString();

async function sendInTurn(name, payloads) {
  for (const payload of payloads) {
    expect((await presets.send(name, { payload })).status).toBe(200);
    await presets.stack.drained();
  }
}

const entities = (id) => presets.stack.sql`
  select n.scope, n.status, n.conflict, n.event_key as key from hookwell_private.entities n where id = ${id} order by scope`;

const update = (id, key, fields, previous_attributes) => ({
  ...{ id: `evt_${key}_${id}`, type: "customer.subscription.updated", created: at(1) },
  data: { object: { object: "subscription", id, status: "active", ...fields }, previous_attributes },
});

test("Stripe's updates in one second end with the last, whichever is stored first", async () => {
  const history = (id) => [
    update(id, "z", { ends: false, seats: 1 }),
    update(id, "m", { ends: false, seats: 2 }, { seats: 1 }),
    update(id, "a", { ends: true, seats: 3 }, { ends: false, seats: 2 }),
  ];
  await sendInTurn("stripe", history("sub_1"));
  expect(await entities("sub_1")).toMatchObject([{ key: "evt_a_sub_1", conflict: false }]);

  // Without the middle event, nothing connects the other two.
  const [first, middle, last] = history("sub_2");
  await sendInTurn("stripe", [last, first]);
  expect(await entities("sub_2")).toMatchObject([{ key: "evt_z_sub_2", conflict: true }]);
  await sendInTurn("stripe", [middle]);
  expect(await entities("sub_2")).toMatchObject([{ key: "evt_a_sub_2", conflict: false }]);
});

test("a tie with an event whose body is gone is a conflict", async () => {
  await sendInTurn("stripe", [update("sub_3", "z", { ends: false })]);
  await presets.stack.sql`update hookwell_private.events set body = null, headers = null where key = 'evt_z_sub_3'`;
  await sendInTurn("stripe", [update("sub_3", "a", { ends: true }, { ends: false })]);
  expect(await entities("sub_3")).toMatchObject([{ conflict: true }]);
});

const adyen = (eventCode, second, rest) => ({
  notificationItems: [{ NotificationRequestItem: { eventCode, success: "true", eventDate: at(second), ...rest } }],
});

test("an Adyen capture outlasts the expiry of the rest, whichever is stored first", async () => {
  const history = (pspReference) => [adyen("CAPTURE", 1, { pspReference }), adyen("EXPIRE", 2, { pspReference })];
  await sendInTurn("adyen", [...history("p1"), ...history("p2").reverse()]);
  expect([...(await entities("p1")), ...(await entities("p2"))]).toMatchObject([
    { status: "captured" },
    { status: "captured" },
  ]);
});

test("a Twitch drop that comes again in another batch is handled once", async () => {
  await presets.newEvents();
  const drops = (...ids) => ({ subscription: { type: "drop.entitlement.grant" }, events: ids.map((id) => ({ id })) });
  await sendInTurn("twitch", [drops("a", "b"), drops("b")]);
  expect(await presets.newEvents()).toMatchObject([
    { key: "a", payload: drops("a") },
    { key: "b", payload: drops("b") },
  ]);
});

test("a handler of GitHub's form reads its JSON, and the field that holds it", async () => {
  const json = '{"action":"opened","issue":{"id":7}}';
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  await presets.send("github", { body: `payload=${encodeURIComponent(json)}`, headers });
  expect(await presets.newEvents()).toMatchObject([{ payload: { issue: { id: 7 }, payload: json } }]);
});
