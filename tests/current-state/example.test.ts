// Follows the README of examples/stripe-subscriptions, with its app in a process of its own.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { signDelivery } from "hookwell/testing";
import { expect, test } from "vitest";
import { billing } from "../../examples/stripe-subscriptions/hookwell.config.ts";
import { ADMIN_TOKEN, createStack, until } from "../harness/stack.ts";
import { API_KEY, startStripe, subscription, webhook } from "./stripe-api.ts";

const pathOf = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
const EXAMPLE = pathOf("examples/stripe-subscriptions");

function paying(id, status, cents, interval, quantity = 1) {
  const price = { currency: "usd", unit_amount: cents, recurring: { interval, interval_count: 1 } };
  return subscription(id, status, { items: { data: [{ quantity, price }] } });
}

test("the example backfills, serves a success page that never goes back, and answers a revenue query", async () => {
  const api = await startStripe();
  const env = {
    STRIPE_WEBHOOK_SECRET: "s",
    STRIPE_API_KEY: API_KEY,
    STRIPE_API_URL: api.url,
    HOOKWELL_ADMIN_TOKEN: ADMIN_TOKEN,
  };
  const stack = await createStack({ config: "", backend: "postgres", env });
  const run = (file) => stack.sql.unsafe(readFileSync(`${EXAMPLE}/${file}`, "utf8"));
  await run("schema.sql");
  await stack.sql.unsafe(`
    create table shown (status text);
    create function note() returns trigger language plpgsql as 'begin insert into shown values (new.status); return new; end';
    create trigger note after insert or update on subscriptions for each row when (new.id = 'sub_new') execute function note()`);
  const app = stack.spawn([`${EXAMPLE}/app.ts`], { cli: pathOf("node_modules/jiti/lib/jiti-cli.mjs"), PORT: "0" });
  const origin = `http://localhost:${(await until(() => /"port":(\d+)/.exec(app.stdout)))[1]}`;

  api.put({ object: "customer", id: "cus_1" });
  api.put(paying("sub_monthly", "active", 1000, "month", 3));
  api.put(paying("sub_yearly", "active", 12_000, "year"));
  api.put(paying("sub_ended", "canceled", 5000, "month"));
  const flags = "backfill --source billing --kind customer --kind subscription --handler mirror-subscription --yes";
  expect(await stack.run(flags.split(" "), { HOOKWELL_ADMIN_URL: `${origin}/hookwell` })).toMatchObject({ code: 0 });
  await stack.drained();
  expect(await stack.sql`select from subscriptions`).toHaveLength(3);
  expect(await run("revenue.sql")).toEqual([{ currency: "usd", monthly: "4000" }]);

  const created = webhook(paying("sub_new", "incomplete", 500, "month"), { change: "created" });
  api.put(paying("sub_new", "active", 500, "month"));
  api.put({ object: "checkout.session", id: "cs_1", status: "complete", subscription: "sub_new" });
  const page = async (id = "cs_1") => (await fetch(`${origin}/success?session_id=${id}`)).text();
  await expect.poll(page).toBe("Your subscription is active.");
  const { path, ...init } = signDelivery(billing, { ...created, secrets: "s" });
  expect((await fetch(origin + path, init)).status).toBe(200);
  await stack.drained();
  expect(await page()).toBe("Your subscription is active.");
  expect(await stack.sql`select status from shown`).toEqual([{ status: "active" }]);
  expect(await run("revenue.sql")).toEqual([{ currency: "usd", monthly: "4500" }]);

  api.put({ object: "checkout.session", id: "cs_expired", status: "expired", subscription: null });
  api.put({ object: "checkout.session", id: "cs_once", status: "complete", subscription: null });
  expect(await page("cs_expired")).toBe("This checkout has expired.");
  expect(await page("cs_once")).toBe("This checkout has no subscription.");
  expect(await page("cs_unknown")).toBe("Not found.");
});
