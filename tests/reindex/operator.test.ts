import { expect, test } from "vitest";
import { openSite, order, readOrder, shop as shopOf } from "../deploys/site.ts";
import { fixture } from "../harness/fixture.ts";
import { apiOf } from "../harness/operator.ts";
import { createStack, until } from "../harness/stack.ts";
import { shopProvider } from "./operator.config.ts";

const shop = shopProvider("shop", { secrets: "s" });

test("doctor asks for a reindex, which is previewed, survives an interruption and is recorded", async () => {
  const stack = await createStack({ config: fixture("reindex/operator", "before") });
  await stack.sql`create table seen (line text)`;
  const seen = async () => {
    await stack.drained();
    return (await stack.sql`delete from seen returning line`).map(({ line }) => line);
  };
  const [ingest, oldWorker] = await Promise.all([stack.ingest(), stack.worker()]);
  for (const [id, status, second] of [
    ["o1", "viewed", 3],
    ["o1", "paid", 2],
    ["o2", "open", 1],
  ]) {
    await ingest.deliver(shop, {
      payload: { id, status, customer: `of-${id}`, changedAt: `2026-01-01T10:00:0${second}Z` },
    });
  }
  expect(await seen()).toContain("latest o1 viewed applied");

  stack.writeConfig(fixture("reindex/operator", "today"));
  await oldWorker.kill();
  const [admin] = await Promise.all([stack.admin(), stack.worker()]);
  const api = apiOf(admin);
  const advice = async () => (await api.get("/doctor")).filter(({ check }) => check === "reindex");
  // The worker records the subjects by itself, but only an operator takes an event out of its entity.
  await expect
    .poll(advice)
    .toMatchObject([{ level: "warning", remedy: expect.stringContaining("reindex --source shop") }]);
  expect(await api.keys({ subject: "of-o1" })).toHaveLength(2);
  expect((await api.get("/changes")).items).toMatchObject([{ actor: "worker", counts: { relabelled: 3, changed: 0 } }]);

  const { stdout } = await stack.run(["reindex", "--source", "shop"], admin.env);
  expect(stdout).toContain("Read 3 kept events of shop again. 1 reads differently.");
  expect(stdout).toContain("That corrects 1 entity and queues 1 run.");
  expect(stdout).toContain("queued once for: latest.");
  expect(await (await admin.request("/reindex?source=shop")).text()).toContain("1 reads differently");
  expect(await api.call("/reindex/preview", { source: "shoop" })).toMatchObject({ status: 404 });

  // The second pass waits for the entity, and loses its connection while it does.
  const { id } = await stack.sql.begin(async (tx) => {
    await tx`select from hookwell_private.entities for update`;
    const { body } = await api.call("/reindex", { source: "shop" });
    const waiting = () => stack.sql`
      select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and wait_event = 'transactionid'`;
    await until(async () => (await waiting()).length > 0);
    return body;
  });
  await expect.poll(() => api.get(`/changes/${id}`)).toMatchObject({ state: "interrupted", done: 2, total: 3 });
  expect(await advice()).toMatchObject([{ detail: "A reindex of shop was interrupted." }]);

  const finished = await stack.run(["reindex", "--source", "shop", "--yes", "--json"], admin.env);
  expect(JSON.parse(finished.stdout)).toMatchObject({
    id,
    state: "done",
    done: 3,
    counts: { read: 3, changed: 1, relabelled: 0, entities: 1, queued: 1 },
  });
  expect(await seen()).toEqual(["latest o1 paid viewed applied"]);
  expect(await advice()).toEqual([]);
});

test("a preview names each function that throws, counts what would result, and holds only for its own reading", async () => {
  const site = await openSite();
  const request = { source: "shop" };
  const adminWith = async (options) =>
    (await site.deploy({ sources: [shopOf("shop", options)] }, { withWorker: false })).api;
  const source = shopOf("shop", { entity: () => undefined });
  const first = await site.deploy({ sources: [source], handlers: [source.onLatest("order", site.recording("sync"))] });
  await first.send(source, order("a", "open", 1), order("a", "paid", 2), order("b", "open", 1));
  await site.drained();
  await first.stop();

  const broken = ({ payload }) => payload.missing.id;
  for (const [name, options] of Object.entries({
    entity: { entity: broken },
    subject: { subject: broken },
    key: { key: broken },
    "tenants.from": { tenants: { from: broken } },
  })) {
    const preview = await (await adminWith(options)).preview("/reindex", request);
    expect(preview.counts, name).toMatchObject({ unreadable: 3, entities: 0, queued: 0 });
    expect(preview.summary).toContain("This config fails on 3 events.");
    expect(preview.notes[0]).toContain(`For 3 events, ${name} throws`);
    expect(preview.examples).toContainEqual({ eventId: "1", text: expect.stringContaining(`a open: ${name} throws`) });
  }
  const throwing = await adminWith({ entity: broken });
  expect(await throwing.change("/reindex", request)).toMatchObject({ state: "failed", counts: { unreadable: 3 } });
  // The events are unordered now, so nothing reads differently.
  const stale = await throwing.preview("/reindex", request);
  expect(stale.counts).toMatchObject({ changed: 0, unreadable: 3 });

  const fixed = await adminWith({ entity: readOrder });
  expect(await fixed.call("/reindex", { preview: stale.id })).toMatchObject({ status: 409 });
  async function foreseenAndDone(api, counts) {
    const preview = await api.preview("/reindex", request);
    expect(preview.counts).toMatchObject(counts);
    expect(await api.change("/reindex", { preview: preview.id })).toMatchObject({ state: "done", counts });
  }
  await foreseenAndDone(fixed, { unreadable: 0, entities: 2, queued: 2 });
  const scoped = (event) => ({ ...readOrder(event), scope: "eu" });
  await foreseenAndDone(await adminWith({ entity: scoped }), { unreadable: 0, entities: 2, queued: 0 });
  const renamed = (event) => (event.payload.id === "b" ? broken(event) : { ...readOrder(event), id: "new" });
  await foreseenAndDone(await adminWith({ entity: renamed }), { unreadable: 1, entities: 1, queued: 1 });
});

test("a preview does not hold once a helper reads otherwise, and a new one says that entities will go", async () => {
  const site = await openSite();
  let helper = readOrder;
  const source = shopOf("shop", { entity: (event) => helper(event) });
  const { api, send } = await site.deploy({ sources: [source] });
  await send(source, order("a", "open", 1), order("b", "open", 1));
  await site.drained();
  const harmless = await api.preview("/reindex", { source: "shop" });
  expect(harmless.counts.entities).toBe(0);

  for (helper of [(event) => ({ ...readOrder(event), id: "other" }), () => undefined]) {
    expect(await api.call("/reindex", { preview: harmless.id })).toMatchObject({ status: 409 });
  }
  expect(await site.entities()).toHaveLength(2);
  const { notes, examples } = await api.preview("/reindex", { source: "shop" });
  expect(notes[0]).toMatch(/^For 2 events, entity no longer describes one\. .* is removed\.$/);
  expect(examples).toHaveLength(2);
});

test("a reindex that fails on every webhook leaves dispatch waiting, and doctor's problem standing", async () => {
  const site = await openSite();
  const source = shopOf("shop", { entity: readOrder });
  const first = await site.deploy({ sources: [source] });
  await first.send(source, order("a", "open", 1));
  await site.drained();
  await first.stop();

  const broken = await site.deploy({ sources: [shopOf("shop", { entity: ({ payload }) => payload.missing.id })] });
  await expect.poll(() => broken.findings("reindex_stopped")).toHaveLength(1);
  await broken.send(source, order("a", "paid", 2));
  expect(await broken.api.change("/reindex", { source: "shop" })).toMatchObject({ state: "failed" });
  expect(await broken.findings("reindex_stopped")).toHaveLength(1);
  expect(await site.sql`select from hookwell_private.inbox`).toHaveLength(1);
});

test("doctor reports the new events on which entity fails, until a deploy reads them", async () => {
  const site = await openSite();
  const source = shopOf("shop", { entity: (event) => readOrder({ payload: event.payload.data }) });
  const broken = await site.deploy({ sources: [source] });
  const trouble = async ({ api }) => (await api.get("/doctor")).filter(({ check }) => check === "entities");
  await broken.send(source, order("a", "open", 1));
  await site.drained();
  expect(await trouble(broken)).toMatchObject([{ level: "warning", about: "shop", count: 1 }]);

  await broken.send(source, ...["b", "c", "d", "e"].map((id) => order(id, "open", 1, { data: { second: 1 } })));
  await site.drained();
  expect(await trouble(broken)).toMatchObject([{ level: "problem", code: "entity_failing", count: 5 }]);

  await broken.stop();
  const fixed = await site.deploy({ sources: [shopOf("shop", { entity: readOrder })] });
  await expect.poll(() => trouble(fixed)).toEqual([]);
  expect(await site.entities()).toHaveLength(5);
});
