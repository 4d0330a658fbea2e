import { expect, test } from "vitest";
import { Lifecycle } from "./lifecycle.ts";

test("a failed start stops what has started, and then cleans up from the newest step", async () => {
  const steps: string[] = [];
  const starting = new Lifecycle().start(async (lifecycle) => {
    lifecycle.afterStop(() => steps.push("server"));
    lifecycle.afterStop(() => steps.push("ops port"));
    lifecycle.onStop(async () => steps.push(`part, aborted: ${lifecycle.stopping.aborted}`));
    throw new Error("The port is in use.");
  });
  await expect(starting).rejects.toThrow("The port is in use.");
  expect(steps).toEqual(["part, aborted: true", "ops port", "server"]);
});

test("parts share one drain, and one that fails to stop does not cut the others short", async () => {
  const steps: string[] = [];
  const lifecycle = new Lifecycle();
  lifecycle.onDrain(async (graceMs) => steps.push(`drain for ${graceMs}`));
  lifecycle.onStop(() => Promise.reject(new Error("It cannot stop.")));
  for (const name of ["ingest", "admin"]) lifecycle.onStop(() => lifecycle.drain(1000).then(() => steps.push(name)));
  lifecycle.afterStop(() => steps.push("ops port"));
  await expect(lifecycle.stop()).rejects.toThrow("It cannot stop.");
  expect(steps).toEqual(["drain for 700", "ingest", "admin", "ops port"]);
});
