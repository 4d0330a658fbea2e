import { defineConfig } from "hookwell";
import { stripe } from "hookwell/providers";
import { expect, onTestFinished, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { startMockServer } from "../harness/mock-server.ts";

test("the forms that read a vendor's API offer only the sources that can", async () => {
  const vendor = await startMockServer(() => ({ status: 200, body: JSON.stringify({ data: [] }) }));
  const access = { secrets: "secret", api: { key: "key", baseUrl: vendor.url } };
  const keyless = stripe("keyless", { secrets: "secret" });
  const sources = [keyless, stripe("keyed", access), stripe("listed", { ...access, catchUp: { types: ["*"] } })];
  const app = await startInProcess(defineConfig({ sources }), onTestFinished);
  const read = async ({ request }, path) => (await request(path)).text();
  const offered = async (path) =>
    [...(await read(app, path)).matchAll(/<option value="(\w+)"/g)].map(([, name]) => name);

  expect(await offered("/catch-up")).toEqual(["listed"]);
  expect(await offered("/backfill")).toEqual(["keyed", "listed"]);
  expect(await read(app, "/events")).toContain("Backfill…");
  expect(await read(await app.launch(defineConfig({ sources: [keyless] })), "/events")).not.toContain("Backfill…");
});
