import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "hookwell";
import { github } from "hookwell/providers";
import { expect, onTestFinished, test } from "vitest";
import { API_KEY, HOOKS, startVendorApi } from "../catch-up/vendor-apis.ts";
import { startInProcess } from "../harness/in-process.ts";

test("a catch-up and an import store under the spelling that the tenant's deliveries get", async () => {
  const vendor = await startVendorApi("github", onTestFinished);
  const repos = github("repos", {
    catchUp: {},
    tenants: {
      secrets: (id) => (Number(id) === 7 ? "secret" : undefined),
      api: () => ({ key: API_KEY, baseUrl: vendor.url, hook: HOOKS.github }),
    },
  });
  const config = defineConfig({ sources: [repos] });
  const app = await startInProcess(config, onTestFinished);
  vendor.add(repos, { id: "missed", type: "issues.closed", tenant: "7", atMs: Date.now() - 60_000 });
  const catchUp = async (tenant) => (await app.api.change("/catch-up", { source: "repos", tenant, since: "1h" })).done;
  const retry = { ...vendor.events[0].draft, tenant: "007", secrets: "secret" };
  expect([await catchUp("7"), await catchUp("07")]).toEqual([1, 0]);
  expect(await app.deliver(repos, retry)).toBe("duplicate");
  await app.drained();

  const copy = await startInProcess(config, onTestFinished);
  writeFileSync(join(copy.stack.directory, "export.ndjson"), await (await app.request("/api/v1/events/export")).text());
  expect(await copy.command("events", "import", "--file", "export.ndjson", "--yes")).toMatchObject({ code: 0 });
  expect(await copy.deliver(repos, retry)).toBe("duplicate");
});
