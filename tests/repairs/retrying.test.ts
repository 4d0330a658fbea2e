import { defineTask, RetryLaterError } from "hookwell";
import { toden } from "hookwell/providers";
import { expect, test } from "vitest";
import { plainEvent, statusUpdate } from "../harness/kyc.ts";
import { useSite } from "./site.ts";

const site = useSite();

const HOUR_MS = 3_600_000;
const retry = { delayMs: HOUR_MS };

/** Waits until the handlers have these figures. */
const standing = (api, figures) =>
  expect
    .poll(async () => Object.fromEntries((await api.get("/handlers")).map((one) => [one.name, one])))
    .toMatchObject(figures);

test("a replay points to retry, which runs one tenant's waiting runs with their keys and attempts", async () => {
  const source = toden("shop", { secrets: "old", tenants: { from: ({ payload }) => payload.data.account } });
  const calls = [];
  let isFixed = false;
  function run({ event, attempt, replay, idempotencyKey }) {
    if (event.key === "deferred") throw new RetryLaterError({ delayMs: HOUR_MS, countAttempt: false });
    calls.push({ tenant: event.tenant, attempt, replay, idempotencyKey });
    if (!isFixed) throw new Error("No such column");
  }
  const handlers = [source.onEvery("*", { name: "bill", retry, run })];
  const { api, request, deliver, startWorker } = site.open({ sources: [source], handlers });
  await startWorker();
  const paid = (key, account) => plainEvent("paid", key, { account });
  await deliver(paid("a", "acme"), paid("b", "other"), paid("deferred", "acme"));
  await standing(api, { bill: { delayed: 2, scheduled: 1 } });
  isFixed = true;

  const pending = { handler: "bill", state: "pending" };
  for (const { notes } of [await api.preview("/replay", pending), await api.change("/replay", pending)]) {
    expect(notes[0]).toMatch(/2 runs that wait for a retry.*`hookwell retry --handler bill`/);
  }
  expect((await api.preview("/replay", { handler: "bill", state: "dead" })).notes.join()).not.toContain("retry");
  expect(await (await request("/handlers/retry?handler=bill")).text()).toMatch(
    /Retry 2 runs of bill now.*>Retry now</s,
  );

  expect(await api.change("/retry", { ...pending, tenant: "acme" })).toMatchObject({
    action: "retry-runs",
    counts: { retried: 1 },
  });
  await expect.poll(() => site.runStates("bill")).toEqual({ done: 1, pending: 2 });
  const [first, second] = calls.filter(({ tenant }) => tenant === "acme");
  expect(second).toEqual({ ...first, attempt: 2, replay: false });
  await standing(api, { bill: { delayed: 1, scheduled: 1 } });
});

test("a retry skips a run that has had another attempt since the preview, and says that a handler is paused", async () => {
  const source = toden("twice", { secrets: "old" });
  const run = () => Promise.reject(new Error("Still broken"));
  const handlers = [source.onEvery("*", { name: "twice", retry, rateLimit: { max: 100, perMs: 1000 }, run })];
  const { api, deliver, startWorker } = site.open({ sources: [source], handlers });
  await startWorker();
  await deliver(plainEvent("paid", "a"), plainEvent("paid", "b"));
  await standing(api, { twice: { delayed: 2 } });
  const { id: preview } = await api.preview("/retry", { handler: "twice" });
  await api.change("/retry", { handler: "twice", key: "a" });
  await standing(api, { twice: { delayed: 2 } });

  await api.change("/handlers/pause", { handler: "twice" });
  expect(await api.change("/retry", { preview })).toMatchObject({
    counts: { retried: 1, skipped: 1 },
    notes: [expect.stringContaining("twice is paused")],
  });
  await standing(api, { twice: { delayed: 1, backlog: 1 } });
});

test("a retry runs tasks, batches and an entity's newest state, and leaves timers and delayed tasks", async () => {
  const source = toden("kinds", { secrets: "old" });
  const effects = [];
  let isFixed = false;
  const effect = (what) => (isFixed ? void effects.push(what) : Promise.reject(new Error("Broken")));
  const mail = defineTask({ name: "mail", retry, run: ({ data }) => effect(data.when) });
  const handlers = [
    mail,
    source.onLatest("verification", { name: "latest", retry, run: ({ entity }) => effect(entity.status) }),
    source.onEvery("paid", { name: "batch", retry, batch: { maxWaitMs: 1 }, runBatch: () => effect("batch") }),
    source.onStuck("verification", {
      name: "stuck",
      statuses: ["approved"],
      afterMs: HOUR_MS,
      run: () => effect("timer"),
    }),
    source.onEvery("paid", {
      name: "enqueues",
      async run({ enqueue }) {
        await enqueue(mail, { when: "now" });
        await enqueue(mail, { when: "later" }, { delayMs: HOUR_MS });
      },
    }),
  ];
  const { api, deliver, startWorker } = site.open({ sources: [source], handlers });
  await startWorker();
  await deliver(plainEvent("paid", "a"), statusUpdate("v", "in_review", new Date(Date.now() - 5000).toISOString()));
  await standing(api, { latest: { delayed: 1 } });
  await deliver(statusUpdate("v", "approved", new Date().toISOString()));
  const waits = { mail: { scheduled: 1 }, stuck: { scheduled: 1 } };
  await standing(api, { ...waits, latest: { delayed: 2 }, batch: { delayed: 1 }, mail: { delayed: 1, scheduled: 1 } });

  isFixed = true;
  for (const { name } of handlers) await api.change("/retry", { handler: name });
  await expect.poll(() => effects.toSorted()).toEqual(["approved", "batch", "now"]);
  await expect.poll(() => site.runStates("latest")).toEqual({ done: 1, superseded: 1 });
  await standing(api, waits);
});

test("a retry is refused once a deploy has stranded the runs that it counted", async () => {
  const source = toden("moved", { secrets: "old" });
  const deploy = async (type) => {
    const run = () => Promise.reject(new Error("Broken"));
    const opened = site.open({ sources: [source], handlers: [source.onEvery(type, { name: "moved", retry, run })] });
    await opened.startWorker();
    return opened;
  };
  const before = await deploy("paid");
  await before.deliver(plainEvent("paid", "a"));
  await standing(before.api, { moved: { delayed: 1 } });
  const { id: preview } = await before.api.preview("/retry", { handler: "moved" });
  await before.stop();

  const { api } = await deploy("refunded");
  expect(await api.call("/retry", { preview })).toMatchObject({ status: 409 });
});
