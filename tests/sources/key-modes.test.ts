import { env } from "hookwell";
import { stripe } from "hookwell/providers";
import { afterAll, expect, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { startMockServer } from "../harness/mock-server.ts";

const undos = [];
afterAll(() => Promise.all(undos.map((undo) => undo())));
const cleanUp = (undo) => undos.push(undo);

const api = await startMockServer(() => ({ status: 200, body: '{"status":"paid"}' }), cleanUp);
const withKey = (key) => ({ secrets: "s", api: { key, baseUrl: api.url } });
const billing = stripe("billing", withKey("sk_test_1"));
const keyless = stripe("keyless", withKey(env("AN_UNSET_API_KEY", { optional: true })));
const sources = [billing, keyless];
const handlers = sources.map((source) =>
  source.onEvery("*", { name: source.name, retry: { attempts: 1 }, run: ({ fetchCurrent }) => fetchCurrent() }),
);
const app = await startInProcess({ sources, handlers }, cleanUp);

/** Returns the error of the event's run. */
async function handle(source, id, livemode) {
  const data = { object: { object: "invoice", id, status: "paid" } };
  await app.deliver(source, { payload: { id, type: "invoice.paid", created: 1_767_261_600, livemode, data } });
  await app.drained();
  return (await app.api.event(id)).runs[0].error;
}

test("fetchCurrent does not confirm a live event with a test key", async () => {
  expect(await handle(billing, "in_test", false)).toBeNull();
  expect(await handle(billing, "in_live", true)).toContain("is a test key, but the source's mode is live");
  expect(api.requests.filter(({ url }) => url.includes("in_live"))).toEqual([]);
});

test("fetchCurrent names the variable of an optional key that is unset", async () => {
  expect(await handle(keyless, "in_keyless", true)).toContain("the variable AN_UNSET_API_KEY");
});
