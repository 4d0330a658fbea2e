import { sql } from "drizzle-orm";
import { defineConfig, defineTask, RetryLaterError } from "hookwell";
import { toden } from "hookwell/providers";
import { expect, onTestFinished, test } from "vitest";
import { startDestinations } from "../alerts/destinations.ts";
import { hasChromium, launchBrowser, openTab } from "../harness/browser.ts";
import { startInProcess } from "../harness/in-process.ts";
import { plainEvent, statusUpdate } from "../harness/kyc.ts";
import { dumpTables } from "../harness/operator.ts";
import { ADMIN_TOKEN, until } from "../harness/stack.ts";

const kyc = toden("kyc", { secrets: "s" });

/** As late in an incident, when the next attempt is hours away. */
const retry = { delayMs: 3_600_000 };

const send = (app, type, count) =>
  Promise.all(Array.from({ length: count }, (_, n) => app.deliver(kyc, plainEvent(type, `${type}-${n}`))));

const troubleOf = async ({ api }) =>
  (await api.get("/doctor"))
    .filter(({ check, level }) => check === "handlers" && level !== "ok")
    .map(({ level, code, about }) => `${level} ${code} ${about}`);

const attemptsOf = async ({ api }, name) => {
  const { done, failed } = (await api.get("/handler", { name })).totals;
  return { done, failed };
};

const letMinutesPass = (app, minutes) =>
  app.sql`update hookwell_private.failure_trends set failing_since = failing_since - ${minutes} * interval '1 minute'`;

test.runIf(hasChromium).for([1280, 390])(
  "an operator at %i px gets the alert, finds the cause, deploys the fix, retries, and sees the alert end",
  { timeout: 120_000 },
  async (width) => {
    const { options, told, webhook } = await startDestinations();
    const deploy = (column) =>
      defineConfig({
        sources: [kyc],
        alerts: { ...options, failingMs: 2000 },
        handlers: [
          kyc.onEvery("*", {
            name: "record",
            retry,
            run: ({ event, tx }) => tx.execute(sql`insert into payments (${sql.raw(column)}) values (${event.key})`),
          }),
        ],
      });
    const [broken, browser] = await Promise.all([startInProcess(deploy("evnt_key"), onTestFinished), launchBrowser()]);
    onTestFinished(() => browser.close());
    await broken.sql`create table payments (event_key text)`;
    await send(broken, "paid", 50);
    await expect.poll(told).toEqual(["started handler_failing"]);
    const { detail, url } = webhook.messages[0].data;
    expect(detail).toMatch(/^The attempts of record have mostly failed .* latest 20 runs: \w+ 42703 \(20\)\.$/);
    const doctor = await broken.command("doctor");
    expect(doctor).toMatchObject({ code: 1, stdout: expect.stringMatching(/record +50 .*column "evnt_key"/) });

    async function open(app, address) {
      const extraHTTPHeaders = { authorization: `Bearer ${ADMIN_TOKEN}` };
      const viewport = { width, height: 800 };
      const { tab, troubles } = await openTab(browser, `${app.adminUrl}/`, { extraHTTPHeaders, viewport });
      onTestFinished(() => expect(troubles).toEqual([]));
      await tab.goto(address);
      return tab;
    }
    const page = url.replace(`${options.consoleUrl}/`, "");
    const before = await open(broken, "./");
    await before.locator('[data-code="handler_failing"]').getByRole("link", { name: "See the errors" }).click();
    await before.waitForURL(page);
    expect(await before.locator("h1").innerText()).toMatch(/record\s+failing/);
    expect(await before.locator("#retrying-runs tbody tr").allInnerTexts()).toEqual([
      expect.stringMatching(/column "evnt_key" of relation "payments" does not exist.*\b50\b/s),
    ]);
    expect(await before.locator("#attempts .legend").innerText()).toMatch(/0 done\s+50 failed/);
    expect(await before.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await before.close();

    const fixed = await broken.launch(deploy("event_key"));
    await fixed.hookwell.startWorker();
    await broken.hookwell.stop();
    const tab = await open(fixed, page);
    await tab.getByRole("link", { name: "Retry now" }).click();
    await tab.getByText("Retry 50 runs of record now.").waitFor();
    await tab.getByRole("button", { name: "Retry now" }).click();
    await tab.getByText("Made 50 runs of record due now.").waitFor();
    await expect.poll(told, { timeout: 60_000 }).toEqual(["started handler_failing", "resolved handler_failing"]);
    expect(await broken.sql`select from payments`).toHaveLength(50);
    await tab.goto(page);
    expect(await tab.locator("#attempts .legend").innerText()).toMatch(/50 done\s+50 failed/);
    expect(await tab.locator("#duration figcaption").innerText()).toMatch(/highest mean [1-9]/);
    await tab.goto("./");
    await tab.locator("#all-clear").waitFor();
  },
);

test("by default it is a problem after five minutes, for as long as its runs fail, and no message is kept for that", async () => {
  const run = ({ event }) => Promise.reject(new RangeError(`MARKER ledger refused ${event.key.slice(5)}`));
  const handlers = [kyc.onEvery("*", { name: "ledger", retry, run })];
  const encryption = { keys: [Buffer.alloc(32, 7).toString("base64")] };
  const app = await startInProcess(defineConfig({ sources: [kyc], handlers, encryption }), onTestFinished);
  await send(app, "paid", 120);
  await expect.poll(() => attemptsOf(app, "ledger")).toEqual({ done: 0, failed: 120 });
  await letMinutesPass(app, 4);
  expect(await troubleOf(app)).toEqual(["warning handler_retrying ledger"]);
  await letMinutesPass(app, 600);
  expect(await troubleOf(app)).toEqual(["problem handler_failing ledger"]);
  expect(await app.api.get("/overview")).toMatchObject({
    attention: [{ code: "handler_failing", count: 120 }],
    handlers: [{ trouble: ["handler_failing"] }],
    retryingGroups: [{ count: 120, error: expect.stringContaining("ledger refused") }],
  });
  expect(await dumpTables(app.sql)).not.toContain("MARKER");

  await app.api.change("/retry", { handler: "ledger" });
  await expect.poll(() => attemptsOf(app, "ledger")).toEqual({ done: 0, failed: 240 });
  expect(await troubleOf(app)).toEqual(["problem handler_failing ledger"]);
  await app.api.change("/cancel", { handler: "ledger" });
  expect(await troubleOf(app)).toEqual([]);

  await send(app, "again", 3);
  await expect.poll(() => attemptsOf(app, "ledger")).toEqual({ done: 0, failed: 243 });
  expect(await troubleOf(app)).toEqual(["warning handler_retrying ledger"]);
});

test("one failing event or entity among healthy ones, or a deliberate wait, is no problem, but failing batches and tasks are", async () => {
  const fail = () => Promise.reject(new Error("no"));
  const task = defineTask({ name: "task", retry, run: fail });
  const wait = () => Promise.reject(new RetryLaterError({ delayMs: 3_600_000, countAttempt: false }));
  const handlers = [
    task,
    kyc.onEvery(["good", "bad"], { name: "picky", retry, run: ({ event }) => event.type === "bad" && fail() }),
    kyc.onLatest("verification", { name: "latest", retry, run: ({ entity }) => entity.id === "bad" && fail() }),
    kyc.onEvery("good", { name: "waiting", run: wait }),
    kyc.onEvery("good", { name: "batched", retry, runBatch: fail }),
    kyc.onEvery("good", { name: "parent", run: ({ enqueue }) => enqueue(task, {}) }),
  ];
  const app = await startInProcess(defineConfig({ sources: [kyc], handlers }), onTestFinished);
  await send(app, "good", 4);
  await app.deliver(kyc, statusUpdate("good", "approved", "2026-01-01T00:00:00Z"));
  await expect.poll(() => attemptsOf(app, "picky")).toEqual({ done: 4, failed: 0 });
  await send(app, "bad", 1);
  for (const failed of [1, 2, 3]) {
    await app.deliver(kyc, statusUpdate("bad", `step-${failed}`, `2026-01-0${failed}T00:00:00Z`));
    await expect.poll(() => attemptsOf(app, "latest")).toEqual({ done: 1, failed });
    await expect.poll(() => attemptsOf(app, "picky")).toEqual({ done: 4, failed });
    if (failed < 3) await app.api.change("/retry", { handler: "picky" });
  }
  for (const name of ["task", "batched"]) await until(async () => (await attemptsOf(app, name)).failed === 4);
  await letMinutesPass(app, 60);
  expect(await troubleOf(app)).toEqual([
    "problem handler_failing batched",
    "warning handler_retrying latest",
    "warning handler_retrying picky",
    "problem handler_failing task",
  ]);
  expect(await app.api.get("/handler", { name: "waiting" })).toMatchObject({
    handler: { scheduled: 4, trouble: [] },
    totals: { failed: 0 },
  });
});

test("cancelling some failing runs leaves the problem, and replaying them all after the fix does not bring it back", async () => {
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));
  onTestFinished(finish);
  let isFixed = false;
  const run = () => (isFixed ? finished : Promise.reject(new Error("no")));
  const handlers = [kyc.onEvery("*", { name: "ledger", retry, run })];
  const app = await startInProcess(defineConfig({ sources: [kyc], handlers }), onTestFinished);
  await send(app, "early", 30);
  await expect.poll(() => attemptsOf(app, "ledger")).toEqual({ done: 0, failed: 30 });
  await send(app, "late", 20);
  await expect.poll(() => attemptsOf(app, "ledger")).toEqual({ done: 0, failed: 50 });
  await letMinutesPass(app, 60);
  await app.api.change("/cancel", { handler: "ledger", type: "late" });
  expect(await troubleOf(app)).toEqual(["problem handler_failing ledger"]);

  await app.api.change("/cancel", { handler: "ledger" });
  isFixed = true;
  await app.api.change("/replay", { handler: "ledger" });
  await until(async () => (await app.api.get("/handler", { name: "ledger" })).handler.running > 0);
  expect(await troubleOf(app)).toEqual([]);
  finish();
});

test("a run that loses its worker has failed only if that has happened to it before", async () => {
  const handlers = ["killed", "crashing"].map((name) => kyc.onEvery("paid", { name, run() {} }));
  const app = await startInProcess(defineConfig({ sources: [kyc], handlers }), onTestFinished);
  await send(app, "other", 1);
  await app.sql`
    insert into hookwell_private.runs (event_id, handler, subscription, state, claim, attempts, lost_claims, due_at)
    select 1, name, subscription, 'running', gen_random_uuid(), 2, (name = 'crashing')::int, now() - interval '1 hour'
    from hookwell_private.handlers`;
  await expect.poll(() => attemptsOf(app, "crashing")).toMatchObject({ failed: 1 });
  await expect.poll(() => attemptsOf(app, "killed")).toEqual({ done: 1, failed: 0 });
});
