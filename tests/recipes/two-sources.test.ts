import { defineTask, sql } from "hookwell";
import { checkOrders, startPipeline } from "hookwell/testing";
import { afterAll, expect, test } from "vitest";
import { subscription, webhook } from "../current-state/stripe-api.ts";
import { kyc as anySource } from "../harness/kyc.ts";
import { until } from "../harness/stack.ts";
import { ADD_ADA, check, loadRecipes, startRecipes, TABLES } from "./recipes.ts";

const NO_LOCK = { " for no key update": "" };

const { db, stop } = await startPipeline({ sources: [anySource] });
afterAll(stop);
await db.execute(TABLES + ADD_ADA);

const approved = { source: "kyc", ...check("approved", 1) };
const subscribed = { source: "billing", ...webhook(subscription("sub_1", "active"), { agoMs: 60_000 }) };
const result = ({ tx }) => tx.execute(sql`select unlocked from users`);

async function checkRecipe(events, edits) {
  const { saveCheck, saveSubscription } = await loadRecipes(["access.ts"], edits);
  return checkOrders([saveCheck, saveSubscription], { events, db, result });
}

test.for([
  ["the recipe unlocks the user", undefined, true],
  ["the same code without its lock leaves the user locked", NO_LOCK, false],
])("when a worker runs both handlers at once, %s", async ([, edits, unlocked]) => {
  const app = await startRecipes(["access.ts"], (code) => [code.saveCheck, code.saveSubscription], { edits });
  await app.sql.unsafe(ADD_ADA);
  await app.sql.begin(async (tx) => {
    // Both handlers get as far as they can without the user's row.
    await tx`select from users for update`;
    await Promise.all([app.deliver(app.kyc, approved), app.deliver(app.billing, subscribed)]);
    const blocked = () => app.sql`select from pg_stat_activity where datname = current_database()
      and wait_event_type = 'Lock' and query like '%users%'`;
    await until(async () => (await blocked()).length === 2);
  });
  await app.drained();
  expect(await app.sql`select unlocked from users`).toEqual([{ unlocked }]);
});

test("checkOrders passes the recipe, which also locks a user again", async () => {
  const reviewed = { source: "kyc", ...check("in_review", 2) };
  const ended = { source: "billing", ...webhook(subscription("sub_1", "canceled"), { change: "deleted" }) };
  expect(await checkRecipe([reviewed, approved, subscribed])).toEqual([{ unlocked: true }]);
  expect(await checkRecipe([approved, subscribed, ended])).toEqual([{ unlocked: false }]);
});

test("checkOrders fails the same code without its lock, and names the two handlers", async () => {
  await expect(checkRecipe([approved, subscribed], NO_LOCK)).rejects.toThrow(
    'events[0], events[1], with "save-check" and "save-subscription" running at the same moment: [ { unlocked: false } ]',
  );
  expect(await db.execute(sql`select status from checks`)).toEqual([{ status: null }]);
  expect(await db.execute(sql`select from subscriptions`)).toHaveLength(0);
});

test("checkOrders finds a race between handlers that share no row, and passes a decision in a task", async () => {
  await db.execute(sql`
    create table facts (id int generated always as identity, name text, loud text generated always as (upper(name)) stored);
    create table line (notes text[], at jsonb);
    insert into facts (name) values ('it''s a "seed", \\ (kept)');
    insert into line values ('{a,NULL,"b c"}', '{"n": 1}')`);
  const before = await db.execute(sql`select * from facts, line`);
  const { kyc, billing } = await loadRecipes([]);
  const decide = defineTask({
    name: "decide",
    async run({ tx }) {
      if ((await tx.execute(sql`select from facts`)).length === 3) await tx.execute(sql`update line set at = '2'`);
    },
  });
  function checkWith(then) {
    const run = (context) => context.tx.execute(sql`insert into facts (name) values ('new')`).then(() => then(context));
    // Their runs come first among the pairs, and have no race.
    const idle = [kyc, billing].map((source) => source.onEvery("*", { name: `idle-${source.name}`, run() {} }));
    const handlers = [kyc, billing].map((source) => source.onEvery("*", { name: source.name, run }));
    const result = ({ tx }) => tx.execute(sql`select at from line`);
    return checkOrders([...idle, ...handlers, decide], { events: [approved, subscribed], db, result });
  }
  await expect(checkWith(decide.run)).rejects.toThrow('with "kyc" and "billing" running at the same moment');
  expect(await checkWith(({ enqueue }) => enqueue(decide, {}))).toEqual([{ at: 2 }]);
  expect(await db.execute(sql`select * from facts, line`)).toEqual(before);
});
