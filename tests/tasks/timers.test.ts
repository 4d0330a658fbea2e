import fc from "fast-check";
import { PermanentError } from "hookwell";
import { expect, test } from "vitest";
import { ADMIN_TOKEN, hasRedis, until } from "../harness/stack.ts";
import { HOUR_MS, hoursAgo, openShop, orders, readOrder, status } from "./site.ts";

const DAY_MS = 24 * HOUR_MS;
const rule = { statuses: ["open", "held"], afterMs: DAY_MS };

async function open({ source = orders(), ...options } = {}, config = {}) {
  const site = await openShop();
  const remind = source.onStuck("order", { ...site.recording("remind"), ...rule, ...options });
  const app = await site.start(source, [remind], config);
  async function send(...payloads) {
    for (const payload of payloads) await app.send(source, payload).then(site.settled);
  }
  return {
    ...site,
    ...app,
    source,
    remind,
    send,
    sendNow: (payload) => app.send(source, payload),
    stays: () => site.staysOf(DAY_MS),
  };
}

test("a timer runs once for a stay, with its newest state, and again for the next stay", async () => {
  const site = await open();
  await site.send(status("o1", "open", 10), status("o1", "held", 9), status("o1", "open", 8));
  expect(await site.stays()).toEqual([["o1", 10]]);
  await site.skipTime();
  expect(site.calls).toMatchObject([{ event: { key: "o1 open 8" }, entity: { id: "o1", status: "open" } }]);

  await site.send(status("o1", "held", 7), status("o1", "open", 11));
  expect(await site.stays()).toEqual([]);
  await site.send(status("o1", "paid", 6), status("o1", "held", 5));
  expect(await site.stays()).toEqual([["o1", 5]]);
  await site.skipTime();
  expect(site.calls.map(({ previousStatus }) => previousStatus)).toEqual([undefined, "open"]);
});

test("a timer never runs for a stay that has ended, and runs at once for one that is already long enough", async () => {
  const site = await open();
  await site.send(status("o1", "open", 10), status("o1", "paid", 9), status("o2", "open", 25));
  await site.skipTime();
  expect([site.seen("remind"), await site.states("remind")]).toEqual([["o2 open 25"], ["superseded", "done"]]);
});

test("a stay counts from its arrival if the vendor's clock is ahead", async () => {
  const site = await open({ afterMs: 300 });
  await site.send(status("o1", "open", -2));
  await expect.poll(() => site.seen("remind")).toEqual(["o1 open -2"]);
  const [{ waitedMs }] = await site.sql`
    select extract(epoch from started_at - received_at)::float8 * 1000 as "waitedMs"
    from hookwell_private.runs r join hookwell_private.events e on e.id = r.event_id`;
  expect(waitedMs).toBeGreaterThanOrEqual(299);
});

test("every order of arrival gives the same stay, with ties, ranks and provisional statuses", async () => {
  const parts = { entity: readOrder, rank: ({ payload }) => payload.rank, provisionalStatuses: ["draft", "held"] };
  const site = await open({ source: orders({ entity: undefined }, parts) });
  const event = fc.record({
    status: fc.constantFrom("open", "open", "held", "draft", "paid"),
    hours: fc.integer({ min: 1, max: 5 }),
    rank: fc.integer({ min: 0, max: 1 }),
    round: fc.integer({ min: 0, max: 5 }),
  });
  const histories = fc.sample(fc.array(event, { minLength: 1, maxLength: 7, size: "max" }), { seed: 25, numRuns: 300 });
  const events = histories.flatMap((history, n) =>
    history.map((one, place) => ({ ...status(`o${n}`, one.status, one.hours), ...one, key: `${n} ${place}` })),
  );
  for (let round = 0; round <= 5; round++) {
    const now = events.filter((one) => one.round === round);
    await Promise.all(now.map((payload) => site.sendNow(payload)));
    await site.settled();
  }

  const isFirm = ({ status }) => Number(!parts.provisionalStatuses.includes(status));
  const expected = histories.flatMap((history, n) => {
    const newestFirst = history
      .toReversed()
      .sort((a, b) => isFirm(b) - isFirm(a) || a.hours - b.hours || b.rank - a.rank);
    const end = newestFirst.findIndex(({ status }) => !rule.statuses.includes(status));
    const stay = end === -1 ? newestFirst : newestFirst.slice(0, end);
    return stay.length > 0 ? [[`o${n}`, Math.max(...stay.map(({ hours }) => hours))]] : [];
  });
  expect(expected.length).toBeGreaterThan(100);
  expect((await site.stays()).sort()).toEqual(expected.sort());
});

test("a late event that splits a stay gives a second run only if the first was too early for the later part", async () => {
  const site = await open();
  await site.send(status("early", "open", 50), status("early", "open", 1), status("early", "paid", 20));
  await site.send(status("served", "open", 30), status("served", "open", 50), status("served", "paid", 40));
  await site.send(status("also", "open", 50), status("also", "held", 40), status("also", "paid", 45));
  expect(site.seen("remind")).toEqual(["early open 50", "served open 30", "also open 50"]);
  expect(await site.stays()).toEqual([["early", 1]]);
});

test("a timer that failed is tried again with the newer state, under the same key", async () => {
  const calls = [];
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  const site = await open({
    retry: { delayMs: 1 },
    async run({ entity, attempt, idempotencyKey }) {
      calls.push([entity.status, idempotencyKey]);
      if (attempt === 1) await gate.then(() => Promise.reject(new Error("not yet")));
    },
  });
  await site.sendNow(status("o1", "open", 30));
  await until(() => calls.length > 0);
  await site.sendNow(status("o1", "held", 29));
  await site.dispatched();
  release();
  await expect.poll(() => site.states("remind")).toEqual(["done"]);
  expect(calls).toEqual([calls[0], ["held", calls[0][1]]]);
});

test("after all workers were down, a timer waits for the events that came meanwhile, and needs nothing in Redis", async () => {
  const site = await open();
  await site.send(status("paid", "open", 10), status("stuck", "open", 10));
  await site.stop();
  const ingest = await site.start(site.source, [site.remind], { withWorker: false });
  await site.sql`update hookwell_private.runs set due_at = now()`;
  await ingest.send(site.source, status("paid", "paid", 9));
  await site.stack.redis?.stop().then(site.stack.restartRedis);

  const holder = await site.sql.reserve();
  await holder`begin`;
  await holder`select from hookwell_private.inbox for update`;
  await site.start(site.source, [site.remind]);
  await expect.poll(() => site.states("remind")).toEqual(["pending", "pending"]);
  await holder`commit`.finally(holder.release);
  await expect.poll(() => site.states("remind")).toEqual(["superseded", "done"]);
  expect(site.seen("remind")).toEqual(["stuck open 10"]);
});

test("entities that were stuck before the handler existed run only through a replay, and never early", async () => {
  const [site, source] = [await openShop(), orders()];
  const before = await site.start(source, []);
  await before.send(source, status("old", "open", 30), status("recent", "open", 2), status("paid", "paid", 30));
  await site.settled().then(before.stop);
  const { api, send } = await site.start(source, [source.onStuck("order", { ...site.recording("remind"), ...rule })]);
  await send(source, status("old", "held", 29));
  await site.settled();
  expect(await site.states("remind")).toEqual([]);
  expect(await api.get("/entity", { source: "shop", kind: "order", id: "old" })).toMatchObject({
    handlers: [],
    timers: [{ state: null }],
  });

  expect(await api.change("/replay", { handler: "remind" })).toMatchObject({ counts: { queued: 2 } });
  await site.settled();
  expect([site.calls, await site.staysOf(DAY_MS)]).toMatchObject([
    [{ event: { key: "old held 29" }, replay: true }],
    [["recent", 2]],
  ]);
  expect(await site.sql`select from hookwell_private.runs where background`).toHaveLength(2);
  expect(await api.preview("/replay", { handler: "remind" })).toMatchObject({ count: 0 });
  await api.change("/replay", { handler: "remind", includeDone: true });
  await expect.poll(() => new Set(site.calls.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(2);
});

test("a cancelled or dead timer stays so for its stay, until a replay", async () => {
  let isBroken = true;
  const site = await open({ run: () => isBroken && Promise.reject(new PermanentError("broken")) });
  await site.send(status("cancelled", "open", 5), status("dead", "open", 30), status("ended", "open", 30));
  await site.api.change("/cancel", { handler: "remind", entity: "cancelled" });
  await site.send(status("cancelled", "held", 4), status("dead", "held", 4), status("ended", "paid", 4));
  expect(await site.states("remind")).toEqual(["cancelled", "dead", "dead"]);
  isBroken = false;
  await site.api.change("/replay", { handler: "remind" });
  await expect.poll(() => site.states("remind")).toEqual(["scheduled", "done", "superseded"]);
  expect((await site.api.get("/entity", { source: "shop", kind: "order", id: "cancelled" })).timers).toMatchObject([
    { name: "remind", state: "scheduled", since: hoursAgo(5), dueAt: hoursAgo(5 - 24) },
  ]);
});

test("waiting timers follow a deploy that changes afterMs or the statuses, and its rollback", async () => {
  const site = await open();
  await site.send(
    status("due", "open", 13),
    status("moved", "held", 9),
    status("moved", "open", 3),
    status("out", "held", 20),
  );
  await site.stop();
  const changed = { ...site.recording("remind"), statuses: ["open"], afterMs: 12 * HOUR_MS };
  const deploy = await site.start(site.source, [site.source.onStuck("order", changed)]);
  await expect.poll(() => site.seen("remind")).toEqual(["due open 13"]);
  expect(await site.staysOf(12 * HOUR_MS)).toContainEqual(["moved", 3]);
  await deploy.stop();
  await site.start(site.source, [site.remind]);
  await expect.poll(site.stays).toEqual([
    ["moved", 9],
    ["out", 20],
  ]);
  expect(site.seen("remind")).toHaveLength(1);
});

test("a timer is never given to another kind of handler that takes its name", async () => {
  const site = await open();
  await site.send(status("o1", "open", 10));
  await site.stop();
  await site.sql`update hookwell_private.runs set state = 'pending', due_at = now()`;
  await site.sql`
    insert into hookwell_private.runs (event_id, handler, subscription) select id, 'remind', 'zz' from hookwell.events`;
  const deploy = await site.start(site.source, [site.source.onEvery("*", site.recording("remind"))]);
  // The second run shows that the worker has moved what fits.
  await expect.poll(() => site.states("remind")).toEqual(["pending", "done"]);
  expect(await deploy.findings("runs_stranded")).toMatchObject([{ count: 1 }]);
});

test.each(["on request", "on schedule"])(
  "a catch-up %s fires no timer for a stay that ends on a later page",
  async (how) => {
    const pages = [[status("paid", "open", 50), status("stuck", "open", 50)], [status("paid", "paid", 49)]];
    const timers = () => site.sql`select from hookwell_private.runs where state <> 'scheduled' or due_at > created_at`;
    let [isReady, isApplying] = [false, how === "on schedule"];
    async function page({ cursor, since }) {
      if (!isReady) return { events: [] };
      // The second page comes only after a worker has looked at both timers.
      if (cursor && isApplying) await until(async () => (await timers()).length === 2);
      const events = pages[cursor ? 1 : 0].map((payload) => ({ at: since.toISOString(), payload }));
      return { events, next: cursor ? undefined : "2" };
    }
    const listEvents = { baseUrl: "http://127.0.0.1:1", historyDays: 14, page };
    const source = orders(
      { api: { key: "key" }, catchUp: { everyMs: how === "on schedule" ? 100 : DAY_MS } },
      { listEvents },
    );
    const site = await open({ source });
    await expect
      .poll(() => site.sql`select from hookwell_private.catch_ups where last_pass_at is not null`)
      .toHaveLength(1);
    isReady = true;
    if (how === "on request") {
      const { id } = await site.api.preview("/catch-up", { source: "shop", since: hoursAgo(60) });
      isApplying = true;
      await site.api.change("/catch-up", { preview: id });
    }
    await expect.poll(() => site.states("remind").then((states) => states.sort())).toEqual(["done", "superseded"]);
    expect(site.seen("remind")).toEqual(["stuck open 50"]);
  },
);

test("a reindex that splits entities keeps one timer for each stay", async () => {
  const site = await open();
  await site.send(
    status("o1", "open", 10, { shop: "a" }),
    status("o1", "open", 5, { shop: "b" }),
    status("o2", "open", 30, { shop: "a" }),
  );
  await site.stop();
  const scoped = orders({ entity: (event) => ({ ...readOrder(event), scope: event.payload.shop }) });
  const app = await site.start(scoped, [scoped.onStuck("order", { ...site.recording("remind"), ...rule })]);
  await app.send(scoped, status("o2", "held", 2, { shop: "a" }));
  await site.settled();
  expect((await site.stays()).sort()).toEqual([
    ["o1", 10],
    ["o1", 5],
  ]);
  await site.skipTime();
  expect(site.seen("remind").sort()).toEqual(["o1 open 10", "o1 open 5", "o2 open 30"]);
});

test("retention takes neither a waiting timer's body nor the memory that a stay has had its run", async () => {
  const retention = { keepLatestBody: false };
  const site = await open({ afterMs: 200 * DAY_MS }, { retention });
  await site.send(
    status("fired", "open", 6000),
    status("fired", "open", 5900),
    status("waits", "open", 3000),
    status("waits", "held", 2900),
  );
  await site.sql`update hookwell_private.events set received_at = now() - interval '100 days'`;
  await site.start(site.source, [site.remind], { retention });
  await expect.poll(() => site.sql`select from hookwell.events`).toHaveLength(2);
  await site.send(
    status("fired", "held", 5950),
    status("fired", "paid", 7000),
    status("fired", "held", 1),
    status("waits", "paid", 7000),
  );
  expect(await site.staysOf(200 * DAY_MS)).toEqual([["waits", 3000]]);
  await site.skipTime();
  expect(site.seen("remind")).toEqual(["fired open 6000", "waits held 2900"]);
});

test("an import without handlers ends and continues stays, and starts none", async () => {
  const [site, other] = [await open(), await open()];
  await site.send(status("ends", "open", 10), status("goes-on", "open", 10));
  await other.send(status("ends", "paid", 9), status("goes-on", "held", 9), status("new", "open", 30));
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const body = await (await other.fetch("/admin/api/v1/events/export", { headers })).text();
  const reply = await site.fetch("/admin/api/v1/events/import", {
    method: "POST",
    headers: { ...headers, "content-type": "application/x-ndjson" },
    body,
  });
  expect(reply.status, await reply.text()).toBe(200);
  await site.skipTime();
  expect(site.seen("remind")).toEqual(["goes-on held 9"]);
});

test.runIf(hasRedis)("timers go on while Redis is down and events keep arriving", async () => {
  const site = await open();
  await site.send(status("o1", "open", 10));
  await site.stack.redis.stop();
  let sent = 0;
  const sendUntil = (fact) => until(() => site.sendNow({ key: `other ${sent++}` }).then(fact));
  await sendUntil(async () => (await site.sql`select from hookwell_private.dispatches`).length > 1);
  await site.sql`update hookwell_private.runs set due_at = now()`;
  await sendUntil(() => site.seen("remind").length > 0);
  expect(site.seen("remind")).toEqual(["o1 open 10"]);
});

test("an import fires no timer for a stay that ends in a later request", async () => {
  const [site, other] = [await open(), await open()];
  await other.send(status("paid", "open", 50), status("stuck", "open", 50), status("paid", "paid", 49));
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, "content-type": "application/x-ndjson" };
  const lines = (await (await other.fetch("/admin/api/v1/events/export", { headers })).text()).trim().split("\n");
  const post = (query, some) =>
    site.fetch(`/admin/api/v1/events/import?runHandlers=true&${query}`, {
      method: "POST",
      headers,
      body: some.join("\n"),
    });
  const { id } = await (await post("more=true", lines.slice(0, 2))).json();
  await expect.poll(() => site.sql`select from hookwell_private.runs where due_at > created_at`).toHaveLength(2);
  expect((await post(`change=${id}`, lines.slice(2))).status).toBe(200);
  await expect.poll(() => site.states("remind")).toEqual(["superseded", "done"]);
  expect(site.seen("remind")).toEqual(["stuck open 50"]);
});
