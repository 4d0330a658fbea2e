import { PermanentError } from "hookwell";
import { toden } from "hookwell/providers";
import { expect, test } from "vitest";
import { plainEvent, statusUpdate } from "../harness/kyc.ts";
import { useSite } from "./site.ts";

const site = useSite();

const events = (prefix, count) => Array.from({ length: count }, (_, n) => plainEvent("paid", `${prefix}-${n}`));

/** A source with one handler of the same name, which has finished three events. */
async function finishedThree(name) {
  const source = toden(name, { secrets: "old" });
  const effects = [];
  const config = { sources: [source], handlers: [source.onEvery("*", { name, run: () => void effects.push(1) })] };
  const one = site.open(config);
  await one.startWorker();
  await one.deliver(...events("a", 3));
  const finished = (done) => expect.poll(() => site.runStates(name)).toEqual({ done });
  await finished(3);
  return { one, config, effects, finished, request: { handler: name, includeDone: true } };
}

test("a preview that is confirmed on two replicas at once, and again later, makes one change", async () => {
  const { one, config, effects, finished, request } = await finishedThree("twice");
  const other = site.open(config);
  const { id: preview } = await one.api.preview("/replay", request);
  const confirm = ({ api }) => api.change("/replay", { preview });
  const changes = await Promise.all([one, other, one, other].map(confirm));
  await finished(6);
  changes.push(await confirm(other), await one.api.change("/replay", { ...request, preview }));
  expect(new Set(changes.map(({ id }) => id)).size).toBe(1);
  expect(changes.at(-1)).toMatchObject({ state: "done", counts: { queued: 3 } });
  await finished(6);
  expect(effects).toHaveLength(6);
});

test("two previews of the same runs repeat them once, and a later one warns of the first", async () => {
  const { one, finished, request } = await finishedThree("tabs");
  const [first, second] = [await one.api.preview("/replay", request), await one.api.preview("/replay", request)];
  const { id } = await one.api.change("/replay", { preview: first.id });
  await finished(6);
  expect((await one.api.change("/replay", { preview: second.id })).counts).toMatchObject({ queued: 0, skipped: 3 });
  await finished(6);
  const later = await one.api.preview("/replay", request);
  expect(later).toMatchObject({
    count: 3,
    notes: expect.arrayContaining([expect.stringMatching(`^Change ${id} made`)]),
  });
});

test("a preview that is expired, unknown or of another request changes nothing", async () => {
  const { one, finished, request } = await finishedThree("misused");
  const { id: preview } = await one.api.preview("/replay", request);
  const refusal = async (path, body) => {
    const answer = await one.api.call(path, body);
    return `${answer.status} ${answer.body.detail}`;
  };
  expect(await refusal("/cancel", { preview })).toMatch(/^409 .*another request/);
  expect(await refusal("/replay", { ...request, key: "a-1", preview })).toMatch(/^409 .*another request/);
  expect(await refusal("/replay", { preview: crypto.randomUUID() })).toMatch(/^409 .*Count again/);
  expect(await refusal("/replay", { preview: "7" })).toMatch(/^400 .*id of a preview/);
  await site.sql`update hookwell_private.previews set created_at = now() - interval '61 minutes' where id = ${preview}`;
  expect(await refusal("/replay", { preview })).toMatch(/^409 .*expired/);
  await finished(3);
});

test("a cancel by state counts that handler's runs, and leaves those that arrive before it is confirmed", async () => {
  const source = toden("shop", { secrets: "old" });
  const fail = () => Promise.reject(new PermanentError("No ledger"));
  const handlers = [source.onEvery("*", { name: "bill", run: fail }), source.onEvery("*", { name: "mail", run() {} })];
  const { api, deliver, dispatched, startWorker } = site.open({ sources: [source], handlers });
  await startWorker();
  await api.change("/handlers/pause", { handler: "mail" });
  await deliver(...events("dead", 7));
  await expect.poll(() => site.runStates("bill")).toEqual({ dead: 7 });
  await api.change("/handlers/pause", { handler: "bill" });
  await deliver(...events("waiting", 20));
  await dispatched();

  expect((await api.preview("/cancel", { handler: "bill" })).breakdown).toEqual([
    { by: "state", name: "pending", count: 20 },
    { by: "state", name: "dead", count: 7 },
    { by: "type", name: "paid", count: 27 },
  ]);
  const preview = await api.preview("/cancel", { handler: "bill", state: "pending" });
  expect([preview.count, preview.examples[0].text]).toEqual([20, "shop paid waiting-19"]);
  await deliver(...events("later", 5));
  await dispatched();
  expect((await api.change("/cancel", { preview: preview.id })).counts).toEqual({ cancelled: 20 });
  expect(await site.runStates("bill")).toEqual({ dead: 7, cancelled: 20, pending: 5 });
  expect(await site.runStates("mail")).toEqual({ pending: 32 });
});

test("a cancel skips the dead runs that were replayed after its preview, also once they have died again", async () => {
  const source = toden("again", { secrets: "old" });
  const run = () => Promise.reject(new PermanentError("No ledger"));
  const { api, deliver, startWorker } = site.open({
    sources: [source],
    handlers: [source.onEvery("*", { name: "again", run })],
  });
  const request = { handler: "again" };
  await startWorker();
  await deliver(...events("dead", 7));
  await expect.poll(() => site.runStates("again")).toEqual({ dead: 7 });
  const [first, second] = [await api.preview("/cancel", request), await api.preview("/cancel", request)];
  await api.change("/handlers/pause", request);
  await api.change("/replay", request);
  expect((await api.change("/cancel", { preview: first.id })).summary).toMatch(/^Cancelled 0 runs.* Skipped 7 /);

  const waiting = await api.preview("/cancel", { ...request, state: "pending" });
  await api.change("/handlers/resume", request);
  await expect.poll(() => site.runStates("again")).toEqual({ dead: 7 });
  for (const { id } of [second, waiting]) {
    expect((await api.change("/cancel", { preview: id })).counts).toEqual({ cancelled: 0, skipped: 7 });
  }
  expect((await api.change("/cancel", request)).counts).toEqual({ cancelled: 7 });
});

test("with the worker stopped, counts say what awaits dispatch, and retiring a configured handler warns first", async () => {
  const { one, config } = await finishedThree("stopped");
  await one.stop();
  const { api, deliver } = site.open(config);
  await deliver(...events("b", 15));
  const notes = async (path, admin = api) => (await admin.preview(path, { handler: "stopped" })).notes;
  for (const path of ["/cancel", "/replay", "/handlers/retire"]) {
    expect((await notes(path)).join(), path).toContain("15 events awaiting dispatch");
  }
  expect((await notes("/handlers/retire"))[0]).toMatch(/still in the config.*unpaused/);
  const lazy = site.open({ ...config, handlers: async () => config.handlers });
  expect((await notes("/handlers/retire", lazy.api))[0]).toMatch(/cannot tell whether stopped has left the config/);
  const removed = site.open({ ...config, handlers: [] });
  expect((await notes("/handlers/retire", removed.api)).join()).not.toContain("unpaused");
});

test("a retry that no ingest took gets its true result once one starts", async () => {
  const before = site.open({ sources: [toden("rotated", { secrets: "old" })] });
  await before.refuse(...events("r", 2));
  await before.stop();

  const config = { sources: [toden("rotated", { secrets: "new" })] };
  const admin = site.open(config);
  const preview = await admin.api.preview("/rejections/retry", { source: "rotated" });
  expect(preview).toMatchObject({ count: 2, notes: [expect.stringContaining("No ingest is running")] });
  const { body } = await admin.api.call("/rejections/retry", { preview: preview.id });
  // Admin gives up after 10 s. Stopping it and marking the record has the same outcome, without the wait.
  await admin.stop();
  await site.sql`update hookwell_private.audit set state = 'interrupted' where id = ${body.id}`;

  const after = site.open(config);
  expect(await after.api.get(`/changes/${body.id}`)).toMatchObject({ state: "interrupted", done: 0 });
  await after.deliver(plainEvent("paid", "starts-ingest"));
  await expect
    .poll(async () => (await after.api.get("/changes")).items[0])
    .toMatchObject({ id: body.id, state: "done", counts: { accepted: 2, refused: 0 } });
});

test("Replay is offered only while it can queue a run, and a button that is out of date says why", async () => {
  const source = toden("offered", { secrets: "old" });
  const fail = () => Promise.reject(new PermanentError("No ledger"));
  const handlers = [source.onLatest("verification", { name: "sync", run: fail })];
  const running = site.open({ sources: [source], handlers });
  await running.startWorker();
  await running.deliver(
    ...["erased", "kept"].map((id) => statusUpdate(id, "approved", "2026-01-01T10:00:00Z", { id })),
  );
  await expect.poll(() => site.runStates("sync")).toEqual({ dead: 2 });
  await running.stop();

  const { api, request } = site.open({ sources: [source] });
  const [erased, kept] = await Promise.all(
    ["erased", "kept"].map(async (key) => `/events/${(await api.event(key)).id}`),
  );
  const timeline = (id) => `/entities/timeline?source=offered&kind=verification&id=${id}`;
  const offers = (paths) =>
    Promise.all(paths.map(async (path) => (await (await request(path)).text()).includes('"Replay sync"')));
  await api.change("/erase", { subject: "user_erased" });
  expect(await offers([erased, timeline("erased"), kept, timeline("kept")])).toEqual([false, false, true, true]);
  await api.change("/handlers/retire", { handler: "sync" });
  expect(await offers([kept, timeline("kept")])).toEqual([false, false]);

  const reply = await request(`${kept}/replay`, { method: "POST", body: new URLSearchParams({ handler: "sync" }) });
  expect([reply.status, await reply.text()]).toEqual([404, expect.stringMatching(/No handler .*sync.*id="runs"/s)]);
});
