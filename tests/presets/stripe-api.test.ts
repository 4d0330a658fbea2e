import { stripe } from "hookwell/providers";
import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { createStack } from "../harness/stack.ts";

test("fetchCurrent reads a snapshot's object and a thin event's related object, from the API's host alone", async () => {
  const api = await startMockServer(() => ({ status: 200, body: '{"status":"past_due"}' }));
  const elsewhere = await startMockServer(() => ({ status: 200, body: "{}" }));
  const stack = await createStack({
    config: fixture("presets/stripe-api"),
    env: { API_URL: api.url },
  });
  await stack.sql`create table seen (key text, status text)`;
  const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);
  const billing = stripe("billing", { secrets: "s" });
  const thin = (id, url, rest) => ({ id, object: "v2.core.event", related_object: { url }, ...rest });
  const { host } = new URL(elsewhere.url);
  const refused = [`${elsewhere.url}/v1/a`, `@${host}/v1/a`, `//${host}/v1/a`, "/v1/../a", undefined];

  for (const payload of [
    {
      id: "a",
      api_version: "2024-06-20",
      account: "acct_1",
      data: { object: { object: "subscription", id: "sub_1" } },
    },
    { id: "b", data: { object: { object: "checkout.session", id: "cs/1" } } },
    thin("c", "/v2/core/accounts/acct_2?include=identity", { context: "acct_3" }),
    { id: "no path", data: { object: { object: "constructor", id: "x" } } },
    ...refused.map((url, index) => thin(`refused ${index}`, url)),
  ]) {
    await ingest.deliver(billing, { payload });
  }
  await stack.drained();

  expect(await stack.sql`select * from seen order by key`).toEqual(
    ["a", "b", "c"].map((key) => ({ key, status: "past_due" })),
  );
  expect(await stack.sql`select from hookwell.runs where state = 'dead' and attempts = 1`).toHaveLength(6);
  expect(elsewhere.requests).toEqual([]);
  const authorization = "Bearer rk_test_1";
  expect(api.requests.sort((one, other) => one.url.localeCompare(other.url))).toMatchObject([
    { url: "/v1/checkout/sessions/cs%2F1", headers: { authorization } },
    {
      url: "/v1/subscriptions/sub_1",
      headers: { authorization, "stripe-version": "2024-06-20", "stripe-account": "acct_1" },
    },
    {
      url: "/v2/core/accounts/acct_2?include=identity",
      headers: { authorization, "stripe-context": "acct_3", "stripe-version": expect.stringMatching(/^\d{4}-/) },
    },
  ]);
});
