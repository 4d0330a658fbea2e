import { expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { effectKeys, notes, openGate, runsOf } from "../harness/gates.ts";
import { createEffects, kyc, plainEvent } from "../harness/kyc.ts";
import { createStack, until } from "../harness/stack.ts";

const keysUpTo = (length) => Array.from({ length }, (_, n) => `e${String(n).padStart(2, "0")}`);

/** Kills a worker while it holds all the runs, and starts another. */
async function afterKill(name, keys) {
  const stack = await createStack({ config: fixture("scheduling/crash-isolation", name) });
  await createEffects(stack.sql);
  const [ingest, worker] = await Promise.all([stack.ingest(), stack.worker()]);
  for (const key of keys) await ingest.deliver(kyc, plainEvent("t", key));
  await until(async () => (await runsOf(stack, "h")).filter((run) => run.state === "running").length === keys.length);
  await worker.kill("SIGKILL");
  return { stack, worker: await stack.worker() };
}

test("60 runs of a killed worker rerun side by side, and return to the worker after an attempt that does not crash", async () => {
  const keys = keysUpTo(60);
  const { stack, worker } = await afterKill("failsTwice", keys);
  const processesOf = (attempt) => [...new Set(notes(stack, { attempt }).map(({ pid }) => pid))];
  await expect.poll(() => notes(stack, { attempt: 2 })).toHaveLength(60);
  expect(processesOf(2)).toHaveLength(1);
  expect(processesOf(2)).not.toContain(worker.pid);
  openGate(stack, "second");
  await stack.drained();
  expect(processesOf(3)).toEqual([worker.pid]);
  expect(await effectKeys(stack)).toEqual(keys);
});

test("isolation narrows to the run that crashes, and the runs that died beside it use no attempt", async () => {
  const keys = keysUpTo(4);
  const { stack, worker } = await afterKill("oneRunCrashes", keys);
  await stack.drained();
  expect(await runsOf(stack, "h")).toMatchObject(
    keys.map((key) => ({ key, attempts: 2, state: key === "e01" ? "dead" : "done" })),
  );
  expect(await effectKeys(stack)).toEqual(["e00", "e02", "e03"]);
  expect(await worker.kill()).toBe(0);
});

test("a batch that crashes its process is split until the run that causes it is found", async () => {
  const { stack } = await afterKill("batchCrashes", keysUpTo(2));
  await stack.drained();
  expect(await runsOf(stack, "h")).toMatchObject([
    { state: "done", attempts: 2 },
    { state: "dead", attempts: 2 },
  ]);
  expect(await effectKeys(stack)).toEqual(["e00"]);
});
