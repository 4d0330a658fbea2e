import { defineConfig } from "hookwell";
import { stripe } from "hookwell/providers";
import { afterAll, afterEach, expect, onTestFinished, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { createStack, until } from "../harness/stack.ts";
import { API_KEY, startVendorApi } from "./vendor-apis.ts";

const MINUTE_MS = 60_000;

const undos = [];
afterAll(() => Promise.all(undos.map((undo) => undo())));
const cleanUp = (undo) => undos.push(undo);

const api = await startVendorApi("stripe", cleanUp);
const billing = stripe("billing", {
  secrets: "secret",
  api: { key: API_KEY, baseUrl: api.url },
  catchUp: { everyMs: 100, types: ["invoice.paid"] },
  retention: { bodyDays: 1, keyDays: 2 },
});
const add = (id, minutesAgo = 0, to = api) =>
  to.add(billing, { id, type: "invoice.paid", atMs: Date.now() - minutesAgo * MINUTE_MS });

add("before_switch_on", 1);
const config = defineConfig({ sources: [billing] });
const app = await startInProcess(config, cleanUp);
const second = await app.launch(config);
await second.hookwell.startWorker();
const { sql } = app;
afterEach(() => Object.assign(api, { intercept: undefined }));

const isStored = async (key) => (await sql`select from hookwell.events where key = ${key}`).length > 0;
const status = async () => (await app.api.get("/overview")).sources[0].catchUp;
const findings = async () => (await app.api.get("/overview")).attention.filter(({ check }) => check === "catch-up");
const doctor = async () => JSON.stringify(await app.api.get("/doctor"));
const finding = (code) => until(async () => (await findings()).find((found) => found.code === code));

/** Moves the schedule's past, between two passes. */
const rewind = (switchedOn, covered) =>
  until(async () => {
    const { count } = await sql`
      update hookwell_private.catch_ups set switched_on_at = now() - ${switchedOn}::text::interval,
        covered_until = now() - ${covered}::text::interval
      where exists (select from hookwell_private.turns where holder is null for share)`;
    return count;
  });

test("stores none of the platform's own events for an endpoint that receives those of connected accounts", async () => {
  const failure = (text) => until(async () => (await findings()).find(({ detail }) => detail.includes(text)));
  await app.deliver(billing, { payload: { id: "of_account", type: "invoice.paid", account: "acct_1" } });
  await failure("Add tenants: { from");
  add("missed");
  const { failures } = await status();
  await until(async () => (await status()).failures > failures + 2);
  expect(await doctor()).toContain("Add tenants: { from");
  expect(await isStored("missed")).toBe(false);
});

test("recovers an event that never arrived, and nothing from before it was switched on", async () => {
  await app.deliver(billing, add("arrived").draft);
  expect(await finding("catch_up_recovered")).toMatchObject({ level: "warning", about: "billing", count: 1 });
  expect(await app.api.event("missed")).toMatchObject({ origin: "catch_up" });
  expect(await isStored("before_switch_on")).toBe(false);
  expect(await status()).toMatchObject({ everyMs: 100, lastListed: 2, recovered: 1, failures: 0 });
  expect(await (await app.request("/")).text()).toMatch(/Catch-up.*Run now.*last pass/s);
});

test("it remembers whose events the endpoint receives after the bodies and keys are gone", async () => {
  expect(await doctor()).toContain("Events of connected accounts are not in this list");
  await app.drained();
  await sql`update hookwell_private.events set body = null, headers = null, origin = 'import'`;
  add("after_pruning");
  await until(() => isStored("after_pruning"));
});

test("a cursor that was read with other settings is not used", async () => {
  add("before_cursor");
  const pass = { sinceMs: 0, untilMs: 1, settings: '["stripe",["invoice.paid"],null]', cursor: "0 arrived" };
  await until(async () => {
    const { count } = await sql`
      update hookwell_private.catch_ups set pass = ${sql.json({ ...pass, listed: 0, recovered: 0, unrecoverable: 0 })}
      where exists (select from hookwell_private.turns where holder is null for share)`;
    return count;
  });
  await expect.poll(() => sql`select pass from hookwell_private.catch_ups`).toEqual([{ pass: null }]);
  await until(() => isStored("before_cursor"));
  expect(api.requests.filter(({ url }) => url.includes("starting_after=0"))).toEqual([]);
});

test("passes overlap, so an event that joins the list late is found", async () => {
  add("too_late", 30);
  add("late", 10);
  await rewind("1 hour", "0");
  await until(() => isStored("late"));
  expect(await isStored("too_late")).toBe(false);
});

test("two workers never call the vendor at once", async () => {
  let [open, most, calls] = [0, 0, 0];
  api.intercept = async () => {
    most = Math.max(most, ++open);
    // Long enough for the other worker to look for a pass several times.
    await new Promise((resolve) => setTimeout(resolve, 200));
    open--;
    calls++;
  };
  await until(() => calls >= 4);
  expect(most).toBe(1);
});

test("a failing API holds the cursor, shows as catch_up_failing, and loses nothing", async () => {
  api.intercept = () => ({ status: 401, body: `Invalid API key ${API_KEY}` });
  const failing = await finding("catch_up_failing");
  expect(failing).toMatchObject({ level: "problem", detail: expect.stringContaining("The stripe API answered 401") });
  expect(failing.detail).not.toContain(API_KEY);
  const { coveredUntil, failures } = await status();
  add("during_failure");
  await until(async () => (await status()).failures > failures);
  expect((await status()).coveredUntil).toBe(coveredUntil);

  api.intercept = undefined;
  await until(() => isStored("during_failure"));
  await expect.poll(status).toMatchObject({ failures: 0, problem: null });
});

test("after a long outage it stops at keyDays, and says what it could not reach", async () => {
  add("key_may_be_pruned", 3 * 24 * 60);
  add("within_key_days", 24 * 60);
  await rewind("10 days", "5 days");
  await until(() => isStored("within_key_days"));
  await finding("catch_up_gap");
  await expect.poll(async () => Date.parse((await status()).coveredUntil)).toBeGreaterThan(Date.now() - MINUTE_MS);
  expect(await isStored("key_may_be_pruned")).toBe(false);
});

test.each([
  ["Retry-After", () => ({ status: 429, headers: { "retry-after": "600" } })],
  [
    "the end of a rate limit",
    () => ({
      status: 403,
      headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": Math.ceil(Date.now() / 1000) + 600 },
    }),
  ],
])("no worker calls again before %s", async (_, answer) => {
  api.intercept = answer;
  const { detail } = await finding("catch_up_retrying");
  expect(detail).toContain("rate limit");
  expect(detail).toContain(`waiting until ${(await status()).nextPassAt}`);
  const [row] = await sql`select extract(epoch from held_until - now())::int as seconds from hookwell_private.turns`;
  expect(row.seconds).toBeGreaterThan(500);
  api.intercept = undefined;
  await sql`update hookwell_private.turns set held_until = now()`;
  await expect.poll(status).toMatchObject({ failures: 0 });
});

test("another worker continues from the page at which one was killed, and metrics count what it recovers", async () => {
  const own = await startVendorApi("stripe", onTestFinished);
  const stack = await createStack({
    config: `export default defineConfig({ leaseMs: 1000, sources: [providers.stripe("billing", {
      secrets: "secret", api: { key: "${API_KEY}", baseUrl: "${own.url}" }, catchUp: { everyMs: 100, types: ["*"] },
    })] });`,
  });
  await stack.sql`
    insert into hookwell_private.catch_ups (source, every_ms, switched_on_at, covered_until)
    values ('billing', 100, now() - interval '1 hour', now() - interval '1 hour')`;
  await stack.sql`
    insert into hookwell_private.turns (name, source, held_until, state)
    values ('catch-up', 'billing', now(), '{"isProven":true}')`;
  for (let index = 0; index < 8; index++) add(`evt_${index}`, 40 - index, own);
  own.intercept = ({ url }) => url.includes("starting_after") && new Promise(() => {});
  const killed = await stack.worker();
  await until(() => own.requests.length === 2);
  await killed.kill("SIGKILL");

  own.intercept = undefined;
  const worker = await stack.worker();
  const metrics = async () => (await fetch(`${worker.opsUrl}/metrics`)).text();
  await expect.poll(metrics).toMatch(/hookwell_catch_up_last_pass_timestamp_seconds\{source="billing"\} [1-9]/);
  expect(own.requests[2].url).toBe(own.requests[1].url);
  expect(await stack.sql`select from hookwell.events`).toHaveLength(8);
  expect(await metrics()).toContain('hookwell_catch_up_recovered_total{source="billing"} 5');
});
