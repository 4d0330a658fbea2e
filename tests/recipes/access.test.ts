// The app changes a user's checks and customers while the vendors report on them.
import { fromDrizzle } from "hookwell/database";
import { expect, inject, onTestFinished, test, vi } from "vitest";
import { subscription, webhook } from "../current-state/stripe-api.ts";
import { createDatabase, runOn } from "../harness/databases.ts";
import { blocksOf } from "../harness/doc-examples.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { until } from "../harness/stack.ts";
import { ADD_ADA, check, connectApp, PAGE, startRecipes, TABLES } from "./recipes.ts";

const subscribed = (id) => webhook(subscription(id, "active"), { agoMs: 60_000 });
const cancelled = (id) => webhook(subscription(id, "canceled"), { change: "deleted" });

/** Ada is verified and subscribed. */
async function startUnlocked() {
  const app = await startRecipes(["access.ts"], (code) => [code.saveCheck, code.saveSubscription]);
  await app.sql.unsafe(ADD_ADA);
  await app.play(app.kyc, check("approved", 5));
  await app.play(app.billing, subscribed("sub_1"));
  const db = connectApp(app.stack.databaseUrl);
  const link = (customerId, userId) => db.transaction((tx) => app.linkCustomer(tx, customerId, userId));
  const unlocked = async () => (await app.sql`select id from users where unlocked`).map(({ id }) => id);
  expect(await unlocked()).toEqual(["ada"]);
  return { ...app, db, link, unlocked };
}

test("the newest check that has a status decides", async () => {
  const { kyc, play, sql, unlocked } = await startUnlocked();
  await sql`insert into checks (id, user_id) values ('ver_2', 'ada')`;
  await play(kyc, check("declined", 4));
  expect(await unlocked()).toEqual([]);
  await play(kyc, check("approved", 3, "ver_2"));
  await play(kyc, check("expired", 2));
  expect(await unlocked()).toEqual(["ada"]);
  await play(kyc, check("declined", 1, "ver_2"));
  expect(await unlocked()).toEqual([]);
});

test("access follows a customer that is unlinked, moved or joined by a second one", async () => {
  const { kyc, billing, play, sql, link, unlocked } = await startUnlocked();
  await sql`insert into users values ('bob', 'bob@example.com')`;
  await sql`insert into checks (id, user_id) values ('ver_2', 'bob')`;
  await play(kyc, check("approved", 1, "ver_2"));
  await link("cus_of_sub_1", "bob");
  expect(await unlocked()).toEqual(["bob"]);
  await link("cus_of_sub_1", null);
  expect(await unlocked()).toEqual([]);
  await link("cus_of_sub_1", "ada");
  await link("cus_of_sub_2", "ada");
  expect(await unlocked()).toEqual(["ada"]);
  await play(billing, cancelled("sub_1"));
  expect(await unlocked()).toEqual([]);
});

test("a subscription that is cancelled while it has no user unlocks nobody later", async () => {
  const { billing, play, link, unlocked } = await startUnlocked();
  await link("cus_of_sub_1", null);
  await play(billing, cancelled("sub_1"));
  await link("cus_of_sub_1", "ada");
  expect(await unlocked()).toEqual([]);
});

test("a cancellation that arrives while the app links the customer locks the user", async () => {
  const { billing, deliver, drained, sql, db, link, linkCustomer, unlocked } = await startUnlocked();
  await link("cus_of_sub_1", null);
  await db.transaction(async (tx) => {
    await linkCustomer(tx, "cus_of_sub_1", "ada");
    await deliver(billing, cancelled("sub_1"));
    const blocked = () => sql`select from pg_stat_activity where datname = current_database()
      and wait_event_type = 'Lock' and query like '%into customers%'`;
    await until(async () => (await blocked()).length > 0);
  });
  await drained();
  expect(await unlocked()).toEqual([]);
});

test.for(["Hookwell's", "their own"])(
  "all the recipes work in one config, with tables in %s database",
  async (place) => {
    const own = place === "their own" && (await createDatabase(inject("postgresUrl"), { migrated: false }));
    if (own) {
      onTestFinished(own.drop);
      await runOn(own.url, TABLES);
      vi.stubEnv("APP_DATABASE_URL", own.url);
    }
    function choose(code) {
      const handlers = Object.values(code).filter((value) => value.run && value !== code.keepHistory);
      expect(handlers).toHaveLength(8);
      if (!own) return handlers;
      onTestFinished(() => code.pool.end());
      const database = fromDrizzle(connectApp(own.url), { receipts: true });
      return [...handlers.map((handler) => ({ ...handler, database })), code.keepHistory];
    }
    const mailService = await startMockServer(() => ({ status: 200 }));
    const files = ["checks", "subscriptions", "emails", "pages", "access", "messages", "renewals", "history"];
    const app = await startRecipes(
      files.map((name) => `${name}.ts`),
      choose,
      { edits: { "https://mail.example": mailService.url } },
    );
    const { kyc, billing, stripe, command, play, drained } = app;
    const query = (text) => runOn(own ? own.url : app.stack.databaseUrl, text);
    await query(ADD_ADA);
    const period = { current_period_end: 1_900_000_000 };
    stripe.put(subscription("sub_1", "active", period));

    await play(kyc, check("approved"));
    expect(await command(...blocksOf(PAGE, "sh")[0].trim().split(" ").slice(1))).toMatchObject({ code: 0 });
    await drained();
    expect(await query("select unlocked from users")).toEqual([{ unlocked: true }]);
    await play(billing, webhook(stripe.put(subscription("sub_1", "canceled", period)), { change: "deleted" }));
    // A webhook from the same second as the backfill's answer is settled by asking Stripe again.
    await until(async () => (await query("select from users, renewals where not unlocked")).length === 1);
    expect(mailService.requests).toHaveLength(1);
    expect(await app.sql`select error from hookwell.runs where error is not null`).toEqual([]);
  },
);
