import { defineConfig } from "hookwell";
import { stripe, toden } from "hookwell/providers";
import { expect, test } from "vitest";
import { openSite } from "../deploys/site.ts";
import { dumpTables } from "../harness/operator.ts";
import { until } from "../harness/stack.ts";
import { subscription, webhook } from "./stripe-api.ts";

const billingWith = (options) => stripe("billing", { secrets: "s", ...options });

test("an objects option that could never work stops start-up", () => {
  expect(() => toden("kyc", { secrets: "s", objects: ["verification"] })).toThrow("toden has no object");
  const sources = [billingWith({ objects: ["customer"] })];
  expect(() => defineConfig({ sources, encryption: { keys: ["k"] } })).toThrow("objects cannot go with encryption");
});

test("hookwell.objects follows the entities through deploys, late events, a reindex, erasure and retention", async () => {
  const site = await openSite();
  const { sql } = site;
  const shown = async () =>
    (await sql`select concat_ws(' ', id, status, object ->> 'status') as line from hookwell.objects order by id`).map(
      ({ line }) => line,
    );
  let app;
  let billing;
  async function deploy(options) {
    await app?.stop();
    billing = billingWith(options);
    app = await site.deploy({ sources: [billing] });
  }
  async function send(object, more) {
    await app.send(billing, webhook(object, more).payload);
    await site.drained();
  }

  await deploy({});
  await send(subscription("sub_1", "active"), { agoMs: 60_000 });
  await send({ object: "invoice", id: "in_1", status: "paid" });
  expect(await shown()).toEqual([]);
  await deploy({ objects: ["subscription"] });
  await expect.poll(shown).toEqual(["sub_1 active active"]);

  await send(subscription("sub_1", "past_due"));
  await send(subscription("sub_1", "trialing"), { agoMs: 120_000 });
  await send(subscription("sub_2", "active", { "odd\0": ["a\0b", "\ud800", "\\u0000", "😀"] }));
  expect(await shown()).toEqual(["sub_1 past_due past_due", "sub_2 active active"]);
  const [{ object }] = await sql`select object from hookwell.objects where id = 'sub_2'`;
  expect(object["odd\uFFFD"]).toEqual(["a\uFFFDb", "\uFFFD", "\\u0000", "😀"]);

  // This reading turns time around, so the oldest event wins.
  const entity = ({ payload: { created, data } }) => ({
    kind: data.object.object,
    ...data.object,
    changedAt: 3_000_000_000 - created,
  });
  await deploy({ objects: ["subscription"], entity });
  await expect.poll(shown).toEqual(["sub_1 trialing trialing", "sub_2 active active"]);

  await app.api.change("/erase", { subject: "cus_of_sub_2" });
  expect(await shown()).toEqual(["sub_1 trialing trialing"]);
  expect(await dumpTables(sql)).not.toContain("cus_of_sub_2");

  await deploy({ objects: ["invoice"], entity });
  await expect.poll(shown).toEqual(["in_1 paid paid"]);
  await sql`update hookwell_private.events set received_at = now() - interval '40 days'`;
  await sql`delete from hookwell_private.retentions`;
  await sql`delete from hookwell_private.turns`;
  await deploy({ objects: ["invoice"], entity, retention: { keepLatestBody: false } });
  await until(async () => (await sql`select from hookwell_private.objects`).length === 0);
});
