import { stripe, toden } from "hookwell/providers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { hasChromium, launchBrowser, openTab } from "../harness/browser.ts";
import { startInProcess } from "../harness/in-process.ts";
import { statusUpdate } from "../harness/kyc.ts";
import { dumpTables } from "../harness/operator.ts";
import { ADMIN_TOKEN, until } from "../harness/stack.ts";
import { startToden } from "./vendor.ts";

const HOUR_MS = 3_600_000;
const ago = (ms) => new Date(Date.now() - ms).toISOString();
// Old enough for an answer that disagrees to raise no doubt.
const stuck = (id, rest) => statusUpdate(id, "processing", ago(HOUR_MS / 2), rest);
const undos = [];
const seen = [];
const seenFor = (handler, id) => seen.filter((run) => run.handler === handler && run.entity?.id === id);
const statusesOf = (handler, id) => seenFor(handler, id).map((run) => run.entity.status);
let app, vendor, sources, config;

// It describes only webhooks, and must accept an answer too.
const schema = z
  .object({ externalUserId: z.string(), summary: z.object({ reason: z.string().nullish() }).optional() })
  .transform(({ externalUserId, summary }) => ({ externalUserId, reason: summary?.reason }));

afterAll(() => Promise.all(undos.map((undo) => undo())));
beforeAll(async () => {
  vendor = await startToden((undo) => undos.push(undo));
  const api = { key: "source-key", baseUrl: vendor.url };
  const after = (afterMs) => ({ kind: "verification", statuses: ["processing"], afterMs });
  const keyOf = (tenant) => {
    if (tenant === "broken") throw new Error("password hunter2 was refused");
    return { key: `key-of-${tenant}`, baseUrl: vendor.url };
  };
  sources = {
    kyc: toden("kyc", { secrets: "s", api, refresh: after(200) }),
    paced: toden("paced", { secrets: "s", api, refresh: after(200) }),
    slow: toden("slow", { secrets: "s", api, refresh: [after(HOUR_MS)] }),
    plain: toden("plain", { secrets: "s" }),
    saas: toden("saas", { tenants: { secrets: () => "s", api: keyOf }, refresh: after(200) }),
    billing: stripe("billing", { secrets: "s", api, refresh: { kind: "payout", statuses: ["pending"], afterMs: 200 } }),
  };
  const record = (name, rest) => ({
    name,
    ...rest,
    run: ({ event, entity }) => void seen.push({ handler: name, event, entity }),
  });
  const handlers = [
    sources.kyc.onLatest("verification", record("latest", { schema })),
    sources.kyc.onEvery("*", record("every")),
    sources.kyc.onEvery(["*", "hookwell.refreshed"], record("both")),
    sources.slow.onLatest("verification", record("slow")),
    sources.saas.onLatest("verification", record("saas")),
    sources.billing.onLatest("payout", {
      name: "billing",
      async run({ event, entity, fetchCurrent }) {
        if (event.origin === "refresh") seen.push({ handler: "billing", entity, current: await fetchCurrent() });
      },
    }),
  ];
  config = { sources: Object.values(sources), handlers, shutdownMs: 2000 };
  app = await startInProcess(config, (undo) => undos.push(undo));
  await (await app.launch(config)).hookwell.startWorker();
});

const entityOf = (source, id, rest) => app.api.get("/entity", { source, kind: "verification", id, ...rest });
const refreshNow = (source, id) => app.api.change("/entity/refresh", { source, kind: "verification", id });

test("a stuck entity gets the vendor's status once, and real events are ordered around it", async () => {
  const reply = vendor.statusReply("a1", "declined", { reason: "Blurred photo" });
  vendor.answers.set("a1", () => reply);
  await app.deliver(sources.kyc, stuck("a1"));
  await app.deliver(sources.kyc, statusUpdate("a2", "approved", ago(HOUR_MS)));
  await until(() => statusesOf("latest", "a1").includes("declined"));
  await app.drained();

  const { event, entity } = seenFor("latest", "a1").at(-1);
  expect(event).toMatchObject({ type: "hookwell.refreshed", origin: "refresh", payload: { reason: "Blurred photo" } });
  expect(event.payload.externalUserId).toBe("user_a1");
  expect(entity.object).toBeUndefined();
  expect(event.body.toString()).toBe(reply.body);
  expect(vendor.callsAbout("a1")[0]).toMatchObject({ headers: { authorization: "Bearer source-key" } });
  expect(vendor.callsAbout("a2")).toEqual([]);
  expect(statusesOf("every", "a1")).toEqual(["processing"]);
  expect(statusesOf("both", "a1").sort()).toEqual(["declined", "processing"]);
  const replayed = (handler) => app.api.preview("/replay", { handler, entity: "a1", includeDone: true });
  expect((await Promise.all(["every", "both", "latest"].map(replayed))).map(({ count }) => count)).toEqual([1, 2, 1]);

  await app.deliver(sources.kyc, statusUpdate("a1", "in_review", ago(HOUR_MS / 4)));
  await app.drained();
  expect(await entityOf("kyc", "a1")).toMatchObject({ status: "declined", subject: "user_a1" });
  vendor.answers.set("a1", "approved");
  await app.deliver(
    sources.kyc,
    statusUpdate("a1", "approved", new Date(Date.parse(entity.changedAt) + 1).toISOString()),
  );
  await app.drained();
  expect(statusesOf("latest", "a1").slice(-2)).toEqual(["declined", "approved"]);
  const { timeline, conflict } = await entityOf("kyc", "a1");
  expect(conflict).toBe(false);
  expect(timeline.map(({ origin }) => origin)).toEqual(["delivery", "refresh", "delivery", "delivery"]);
});

/** Makes the vendor hold its answer about an entity until `release` is called. */
function holdAnswer(id, status) {
  const held = {};
  const released = new Promise((resolve) => Object.assign(held, { release: resolve }));
  vendor.answers.set(id, () => released.then(() => vendor.statusReply(id, status)));
  return held;
}

test("an answer is discarded if an event arrived during the request, and the vendor is asked again", async () => {
  const { release } = holdAnswer("b1", "in_review");
  await app.deliver(sources.kyc, stuck("b1"));
  await until(() => vendor.callsAbout("b1").length > 0);
  await app.deliver(sources.kyc, statusUpdate("b1", "approved", ago(30_000)));
  await app.drained();
  vendor.answers.set("b1", "approved");
  release();
  await until(async () => (await entityOf("kyc", "b1")).refresh.outcome === "unchanged");
  expect(await entityOf("kyc", "b1")).toMatchObject({ status: "approved", events: 2 });
});

test("erasure removes a refresh, stops one that is under way, and rules out the next", async () => {
  vendor.answers.set("e1", () => vendor.statusReply("e1", "declined", { reason: "Forged passport" }));
  await app.deliver(sources.kyc, stuck("e1"));
  await until(() => statusesOf("latest", "e1").includes("declined"));
  const { release } = holdAnswer("e2", "status-of-erased");
  await app.deliver(sources.kyc, stuck("e2"));
  await until(() => vendor.callsAbout("e2").length > 0);
  expect(await dumpTables(app.sql)).toContain("Forged passport");
  for (const subject of ["user_e1", "user_e2"]) await app.api.change("/erase", { subject });
  release();
  await until(
    async () =>
      (
        await app.sql`
    select from hookwell_private.refresh_checks join hookwell_private.entities on ref = entity_ref
    where id = 'e2' and outcome = 'overtaken'`
      ).length,
  );
  expect(await dumpTables(app.sql)).not.toMatch(/Forged passport|status-of-erased|user_e\d/);
  expect(await entityOf("kyc", "e1")).toMatchObject({ status: null, refresh: null });
  const refused = await app.api.call("/entity/refresh", { source: "kyc", kind: "verification", id: "e1" });
  expect(refused).toMatchObject({ status: 409, body: { detail: expect.stringContaining("erased") } });
});

test("erasure does not read an answer as if it were a webhook", async () => {
  // In a webhook this field is the subject. The API might use the same name for something else.
  vendor.answers.set("e3", () => vendor.statusReply("e3", "declined", { externalUserId: "user_reviewer" }));
  await app.deliver(sources.kyc, stuck("e3"));
  await until(() => statusesOf("latest", "e3").includes("declined"));
  expect(await app.api.preview("/erase", { subject: "user_reviewer" })).toMatchObject({ counts: { events: 0 } });
  expect(await app.api.preview("/erase", { subject: "user_e3" })).toMatchObject({ counts: { events: 2 } });
});

test("two workers share one rate limit, and back off while the answer is unchanged", async () => {
  const ids = ["p1", "p2", "p3"];
  for (const id of ids) vendor.answers.set(id, "processing");
  await Promise.all(ids.map((id) => app.deliver(sources.paced, stuck(id))));
  await until(() => vendor.callsAbout("p1").length >= 5);
  // These are lower bounds, which a slow machine cannot break.
  const gaps = (calls) => calls.slice(1).map((call, index) => call.at - calls[index].at);
  expect(Math.min(...gaps(vendor.callsAbout("p")))).toBeGreaterThanOrEqual(199);
  for (const [index, gap] of gaps(vendor.callsAbout("p1")).entries())
    expect(gap).toBeGreaterThanOrEqual(200 * 2 ** index - 1);
  expect(await entityOf("paced", "p1")).toMatchObject({ events: 1, refresh: { outcome: "unchanged" } });
});

test("each tenant's own key is used, and one tenant's trouble does not hold up the others", async () => {
  const send = (tenant, id) => app.deliver(sources.saas, stuck(id, { tenant, secrets: "s" }));
  const isFrom = (tenant) => (request) => request.headers.authorization === `Bearer key-of-${tenant}`;
  for (const id of ["t1", "t2"]) {
    vendor.answers.set(id, (request) => {
      if (isFrom("busy")(request)) return { status: 429, headers: { "retry-after": "3600" } };
      return vendor.statusReply(id, isFrom("acme")(request) ? "approved" : "declined");
    });
  }
  await Promise.all([send("busy", "t1"), send("busy", "t2"), send("broken", "t1")]);
  await until(() => vendor.requests.some(isFrom("busy")));
  await Promise.all([send("acme", "t1"), send("globex", "t1")]);
  const refreshes = () => seenFor("saas", "t1").filter(({ event }) => event.origin === "refresh");
  await until(() => refreshes().length === 2);
  expect(
    refreshes()
      .map(({ event, entity }) => `${event.tenant} ${entity.status}`)
      .sort(),
  ).toEqual(["acme approved", "globex declined"]);

  const request = { source: "saas", kind: "verification", id: "t1", tenant: "busy" };
  expect(await app.api.change("/entity/refresh", request)).toMatchObject({
    state: "interrupted",
    notes: [expect.stringContaining("asked for no calls until")],
  });
  const finding = await until(async () => (await app.api.get("/doctor")).find(({ check }) => check === "refresh"));
  expect(finding.detail).toMatch(/tenant broken failed\. tenants\.api failed/);
  expect(vendor.requests.filter(isFrom("busy"))).toHaveLength(1);
  expect(await dumpTables(app.sql)).not.toMatch(/hunter2|key-of-/);
});

test("Stripe is asked as the webhook's account, by the refresh and by its handler's fetchCurrent", async () => {
  vendor.answers.set("/v1/payouts/po_1", () => ({
    status: 200,
    body: '{"id":"po_1","object":"payout","status":"paid"}',
  }));
  const object = { id: "po_1", object: "payout", status: "pending" };
  const created = Math.floor((Date.now() - HOUR_MS) / 1000);
  await app.deliver(sources.billing, {
    payload: { id: "evt_1", type: "payout.created", account: "acct_1", created, data: { object } },
  });
  expect(await until(() => seenFor("billing", "po_1")[0])).toMatchObject({
    entity: { status: "paid" },
    current: { status: "paid" },
  });
  const calls = vendor.callsAbout("/v1/payouts");
  expect(calls.map(({ headers }) => headers["stripe-account"])).toEqual(["acct_1", "acct_1"]);
});

test("an operator finds stuck entities and refreshes one from the command line", async () => {
  await app.deliver(sources.slow, statusUpdate("s1", "in_progress", ago(3 * HOUR_MS)));
  await app.deliver(sources.slow, statusUpdate("s2", "in_progress", ago(60_000)));
  await app.deliver(sources.slow, statusUpdate("s3", "processing", ago(60_000)));
  await app.drained();
  const listed = await app.command("entities", "list", "--status", "in_progress", "--older-than", "2h", "--json");
  expect(JSON.parse(listed.stdout).items.map(({ id }) => id)).toEqual(["s1"]);
  expect((await app.api.get("/entities", { status: "in_progress" })).items).toHaveLength(2);
  expect((await app.api.get("/entities", { search: "s2", olderThan: "2h" })).items).toEqual([]);
  expect(await app.api.call("/entities?olderThan=6")).toMatchObject({ status: 400 });

  vendor.answers.set("s1", "approved");
  const refreshed = await app.command("entities", "refresh", "slow", "verification", "s1");
  expect(refreshed).toMatchObject({ code: 0, stdout: expect.stringContaining("stored as the entity's newest state") });
  await until(() => statusesOf("slow", "s1").includes("approved"));
  expect(await refreshNow("slow", "s1")).toMatchObject({ action: "refresh", state: "done", counts: { unchanged: 1 } });
  expect(vendor.callsAbout("s")).toHaveLength(2);
});

test("an entity is refreshed although the body of its last event was pruned", async () => {
  await app.deliver(sources.slow, stuck("k1", { id: "pruned" }));
  await app.drained();
  await app.sql`update hookwell_private.events set body = null, headers = null where key = 'pruned'`;
  vendor.answers.set("k1", "approved");
  expect(await refreshNow("slow", "k1")).toMatchObject({ counts: { refreshed: 1 } });
  await until(() => statusesOf("slow", "k1").includes("approved"));
  expect(await entityOf("slow", "k1")).toMatchObject({ status: "approved", subject: "user_k1" });
});

test("a failed or older answer changes nothing, and says why", async () => {
  const changedAt = ago(60_000);
  await app.deliver(sources.slow, statusUpdate("f1", "in_review", changedAt));
  await app.deliver(sources.plain, stuck("f1"));
  await app.drained();
  for (const [reply, note] of [
    [{ status: 404 }, "answered 404"],
    [{ status: 401 }, "Check the API key"],
    [{ status: 302, headers: { location: `${vendor.url}/elsewhere` } }, "answered 302"],
    [{ status: 200, body: "<html>" }, "no usable answer"],
    [{ status: 200, body: "{}" }, "no status"],
  ]) {
    vendor.answers.set("f1", () => reply);
    expect(await refreshNow("slow", "f1")).toMatchObject({
      state: "failed",
      counts: { failed: 1 },
      notes: [expect.stringContaining(note)],
    });
  }
  vendor.answers.set("f1", () => ({ status: 401 }));
  const command = await app.command("entities", "refresh", "slow", "verification", "f1");
  expect(command).toMatchObject({ code: 1, stderr: expect.stringContaining("Check the API key") });
  const [{ id }] = (await app.api.get("/changes")).items;
  for (const path of ["/entities/timeline?source=slow&kind=verification&id=f1", `/audit/${id}`]) {
    expect(await (await app.request(path)).text()).toMatch(/class="notice bad"[^>]*>[^<]*answered 401/);
  }
  expect(await (await app.request("/audit")).text()).toMatch(/answered 401.*?class="badge bad">failed/s);
  vendor.answers.set("f1", () => vendor.statusReply("f1", "processing", { changedAt: ago(HOUR_MS) }));
  expect(await refreshNow("slow", "f1")).toMatchObject({ counts: { outdated: 1 } });
  expect(await entityOf("slow", "f1")).toMatchObject({ status: "in_review", changedAt, events: 1 });
  expect(await app.api.call("/entity/refresh", { source: "plain", kind: "verification", id: "f1" })).toMatchObject({
    status: 400,
  });
  expect(vendor.callsAbout("/elsewhere")).toEqual([]);
});

test("a refresh moves with its entity, when a deploy adds a scope", async () => {
  for (const id of ["r1", "r2"]) {
    vendor.answers.set(id, "approved");
    await app.deliver(sources.slow, stuck(id));
    await app.drained();
    await refreshNow("slow", id);
  }
  const states = async () =>
    (
      await app.sql`select concat_ws(' ', id, scope, status) as line from hookwell.entities where id like 'r_' order by id`
    ).map(({ line }) => line);
  await app.drained();
  const runsBefore = seen.length;
  await app.api.change("/reindex", { source: "slow" });
  expect(await states()).toEqual(["r1 approved", "r2 approved"]);

  const entity = ({ payload }) => {
    const { verificationId: id, status, changedAt } = payload;
    return changedAt && { kind: "verification", id, scope: id.startsWith("r") ? "eu" : undefined, status, changedAt };
  };
  const corrected = await app.launch({ sources: [toden("slow", { secrets: "s", entity })] });
  await corrected.hookwell.startWorker();
  await corrected.deliver(sources.slow, statusUpdate("r1", "in_review", ago(HOUR_MS / 4)));
  await app.drained();
  expect(await states()).toEqual(["r1 eu approved", "r2 eu approved"]);
  expect(await entityOf("slow", "r2")).toMatchObject({
    events: 2,
    timeline: [{ origin: "refresh", winner: true }, {}],
  });
  await app.drained();
  expect(seen.slice(runsBefore)).toEqual([]);
  // The first worker then takes the source back.
  await corrected.hookwell.stop();
  await expect.poll(states).toEqual(["r1 approved", "r2 approved"]);
});

test.runIf(hasChromium)("the entity's page has a button, and its timeline marks the refresh", async () => {
  vendor.answers.set("c1", "approved");
  await app.deliver(sources.slow, stuck("c1"));
  await app.drained();
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const { tab, troubles } = await openTab(browser, `${app.adminUrl}/`);
  await tab.goto("entities/timeline?source=slow&kind=verification&id=c1");
  await tab.locator("[name=token]").fill(ADMIN_TOKEN);
  await tab.keyboard.press("Enter");
  await tab.getByRole("button", { name: "Refresh now" }).click();
  await tab.locator(".timeline .winner", { hasText: "approved" }).getByText("refresh", { exact: true }).waitFor();
  await tab.getByText("stored as the entity's newest state").waitFor();
  expect(troubles).toEqual([]);
});

// The console stops updating a page once it says that nothing is on its way.
test("an entity or event that is read while a worker is busy with it never looks finished with an old state", async () => {
  const isDone = ({ state }) => state === "done";
  const fourTimes = (read) => Promise.all(Array.from({ length: 4 }, read));
  async function readUntil(path, query, isFinished) {
    const shown = await app.api.get(path, query);
    return isFinished(shown) ? shown : readUntil(path, query, isFinished);
  }

  for (let round = 0; round < 10; round++) {
    const name = { source: "slow", kind: "verification", id: `busy${round}` };
    await app.deliver(sources.slow, stuck(name.id));
    const [{ id }] = await app.sql`select max(id) as id from hookwell.events where source = 'slow'`;
    for (const { runs } of await fourTimes(() => readUntil(`/events/${id}`, {}, isDone))) {
      expect(runs).toMatchObject([{ state: "done" }]);
    }

    vendor.answers.set(name.id, "approved");
    const [entities] = await Promise.all([
      fourTimes(() =>
        readUntil("/entity", name, ({ refresh, timeline }) => refresh.checkedAt && timeline.every(isDone)),
      ),
      refreshNow("slow", name.id),
    ]);
    for (const { status, timeline, handlers } of entities) {
      expect([status, timeline[0].status, handlers[0].committedStatus]).toEqual(["approved", "approved", "approved"]);
    }
  }
});
