import { claimRuns, databaseOn, findInboxTurns } from "@hookwell/db";
import { afterAll, beforeAll, expect, test } from "vitest";
import { plainEvent } from "../harness/kyc.ts";
import { subscriptionOf } from "../harness/runs.ts";
import { until } from "../harness/stack.ts";
import { NO_KEYS } from "../harness/store.ts";
import { startTenantStack } from "./tenant-stack.ts";

let world, sql, stop;
beforeAll(async () => {
  world = await startTenantStack({ config: "fairness", roles: ["ingest"], cleanUp: (end) => (stop = end) });
  sql = world.sql;
});
afterAll(() => stop?.());

let made = 0;

/** Adds events in the order given, as in `{ big: 100, small: 1 }`. The name "none" stands for no tenant. */
async function addEvents(source, counts) {
  const tenants = Object.entries(counts).flatMap(([name, count]) => Array(count).fill(name === "none" ? "" : name));
  await sql`
    insert into hookwell_private.events (source, tenant, key, type, received_at, headers, body)
    select ${source}, tenant, place, 'note.added', now(), '{}', '{}'
    from unnest(${tenants}::text[]) with ordinality as given (tenant, place)`;
}

async function addToInbox(source, counts) {
  await addEvents(source, counts);
  await sql`
    insert into hookwell_private.inbox (source, tenant, event_id, bytes, stored_at)
    select source, tenant, id, 2, now() - interval '1 minute' from hookwell_private.events where source = ${source}`;
}

/** Returns a function that claims as a scheduler does, and gives the tenants of the runs. */
async function addRuns(counts, { isOnLatest = false, ...rules } = {}) {
  const handler = `h${made++}`;
  await addEvents(handler, counts);
  await sql`
    insert into hookwell_private.runs (event_id, handler, tenant)
    select id, ${handler}, tenant from hookwell_private.events where source = ${handler} order by id`;
  const terms = {
    subscription: subscriptionOf(handler, isOnLatest ? "k" : null),
    maxAttempts: 3,
    leaseMs: 3_600_000,
    hasTenants: true,
    ...rules,
  };
  let [position, tenant] = [];
  async function claim(limit) {
    const {
      runs,
      next,
      lastTenant = tenant,
    } = await claimRuns(databaseOn(sql), NO_KEYS, terms, { limit, after: position, lastTenant: tenant });
    [position, tenant] = [next, lastTenant];
    return runs.map((run) => run.event.tenant ?? "none").join(" ");
  }
  return Object.assign(claim, { handler });
}

test("with one free slot, tenants take turns, and then the oldest run has one", async () => {
  const claim = await addRuns({ none: 1, b: 50, a: 1, c: 2 });
  const order = [];
  for (let slot = 0; slot < 8; slot++) order.push(await claim(1));
  expect(order.join(" ")).toBe("a b c none b c b b");
});

test("a claim is shared between tenants, and is full even if only one has work", async () => {
  const claim = await addRuns({ big: 50, medium: 3, small: 1 });
  expect(await claim(8)).toBe("big medium small big medium big big big");
  expect(await claim(8)).toBe("big medium big big big big big big");
  expect(await claim(8)).toBe(Array(8).fill("big").join(" "));
});

test("turns hold under a rate limit, and where a batch is cut short by its bytes", async () => {
  const limited = await addRuns({ big: 50, small: 1 }, { rateLimit: { max: 2, perMs: 3_600_000 } });
  expect([await limited(10), await limited(10)]).toEqual(["big small", ""]);
  const batched = await addRuns({ a: 50, b: 50, c: 1 }, { batchBytes: 8 });
  expect([await batched(500), await batched(500)]).toEqual(["a b", "c a"]);
});

test("a tenant whose runs wait for a retry gets no turn", async () => {
  const claim = await addRuns({ a: 5, b: 1 });
  await sql`update hookwell_private.runs set due_at = now() + interval '1 hour' where handler = ${claim.handler} and tenant = 'a'`;
  expect([await claim(1), await claim(1)]).toEqual(["b", ""]);
});

test("the inbox offers each tenant's oldest events in turn", async () => {
  await addToInbox("other", { b: 5, none: 1, a: 1, c: 1 });
  const sizes = async (after) =>
    (await findInboxTurns(databaseOn(sql), "other", after, { tenants: 2, eventsEach: 3 })).map(
      (turn) => turn.tenant + turn.eventIds.length,
    );
  expect([await sizes(""), await sizes("b")]).toEqual([["a1", "b3"], ["c1"]]);
});

test("an event that arrives behind another tenant's backlog overtakes it, in dispatch and in the handler", async () => {
  await addToInbox("kyc", { big: 60_000 });
  world.signUp("small");
  await world.send("small", plainEvent("note.added", "late"));
  // Its job would overtake the backlog, which has none.
  await world.stack.redis?.stop();
  await world.stack.worker();
  await until(async () => (await sql`select from effects where tenant = 'small'`).length > 0);
  const [{ ahead }] = await sql`
    select count(*)::int as ahead from hookwell_private.runs
    where handler = 'one-at-a-time' and id < (select id from hookwell_private.runs where handler = 'one-at-a-time' and tenant = 'small')`;
  expect(ahead).toBeLessThan(30_000);
  const order = await sql`select tenant from effects order by n`;
  expect(order.findIndex(({ tenant }) => tenant === "small")).toBeLessThan(ahead);
});
