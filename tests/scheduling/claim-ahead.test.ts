import { defineConfig } from "hookwell";
import { expect, onTestFinished, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { until } from "../harness/stack.ts";

const RUNS = 600;

/** A backlog of quick runs, whose handler blocks from the 300th call until `open` is called. */
async function startBacklog() {
  const calls = [];
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  const run = ({ event, attempt }) => calls.push({ key: event.key, attempt }) >= RUNS / 2 && opened;
  const handlers = [kyc.onEvery("*", { name: "h", concurrency: 2, run })];
  const site = await startInProcess(defineConfig({ sources: [kyc], handlers }), onTestFinished);
  onTestFinished(() => open());
  await site.api.call("/handlers/pause", { handler: "h" });
  for (let first = 0; first < RUNS; first += 50) {
    await Promise.all(Array.from({ length: 50 }, (_, n) => site.deliver(kyc, plainEvent("any", `key-${first + n}`))));
  }
  const count = async (state) => (await site.sql`select from hookwell.runs where state = ${state}`).length;
  await until(async () => (await count("pending")) === RUNS);
  await site.api.call("/handlers/resume", { handler: "h" });
  await until(() => calls.length > RUNS / 2);
  return { ...site, calls, count, open };
}

test("runs that were claimed ahead are handed back with no attempt when the slots stay busy", async () => {
  const { sql, calls, count, open, drained } = await startBacklog();
  expect(await sql`select from hookwell_private.runs where claimed_ahead`).not.toHaveLength(0);
  await expect.poll(() => count("running")).toBe(2);
  expect(await sql`select from hookwell.runs where state = 'pending' and attempts > 0`).toHaveLength(0);
  open();
  await drained();
  expect(new Set(calls.map(({ key }) => key)).size).toBe(RUNS);
  expect(calls.map(({ attempt }) => attempt)).toEqual(Array(RUNS).fill(1));
});

test("no run starts once a pause has been confirmed", async () => {
  const { api, calls, count, open } = await startBacklog();
  await api.call("/handlers/pause", { handler: "h" });
  const started = calls.length;
  open();
  await expect.poll(() => count("running")).toBe(0);
  expect([calls.length, await count("done")]).toEqual([started, started]);
});
