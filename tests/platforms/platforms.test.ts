import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { fixture } from "../harness/fixture.ts";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { createStack, until } from "../harness/stack.ts";

test("under Compose, a secret in .env arrives as it does for `hookwell dev`, with its $ and without its quotes", async () => {
  const compose = parse(readFileSync(new URL("../../docker-compose.yml", import.meta.url), "utf8"), { merge: true });
  for (const name of ["ingest", "worker", "admin"]) {
    expect(compose.services[name]).toMatchObject({
      env_file: [{ format: "raw" }],
      environment: { HOOKWELL_RAW_ENV: "true" },
    });
  }
  const config = `export default defineConfig({ sources: [toden("kyc", { secrets: [env("A"), env("B"), env("C")] })] });`;
  const stack = await createStack({ config, backend: "postgres" });
  const ingest = await stack.ingest([], { HOOKWELL_RAW_ENV: "true", A: "ab$cd", B: "'e$f #g'", C: '"h i" # old' });
  for (const secrets of ["ab$cd", "e$f #g", "h i"]) expect((await ingest.deliver(kyc, { secrets })).status).toBe(200);
});

test("doctor warns of a source that looks renamed, and not of one that was only removed", async () => {
  const stack = await createStack({
    config: fixture("harness/kyc"),
    backend: "postgres",
  });
  const [ingest, admin] = await Promise.all([stack.ingest(), stack.admin()]);
  await ingest.deliver(kyc, plainEvent("t", "a"));
  await until(async () => (await stack.sql`select from hookwell_private.delivery_counts`).length);
  const warnings = async () =>
    (await (await admin.request("/api/v1/doctor")).json()).filter(({ check }) => check === "sources");
  const count = (source, age) =>
    stack.sql`insert into hookwell_private.delivery_counts values (now() - ${age}::text::interval, ${source}, 1, 0, 0)`;
  expect(await warnings()).toEqual([]);

  await count("identity", "2 days");
  expect(await warnings()).toMatchObject([
    { level: "warning", detail: expect.stringMatching(/^identity .* renamed to kyc/) },
  ]);
  await count("kyc", "5 days");
  expect(await warnings()).toEqual([]);
});

test("on Windows, `hookwell dev` says to use WSL", async () => {
  const stack = await createStack({ config: "", backend: "postgres", migrated: false });
  const asWindows = `data:text/javascript,${encodeURIComponent('Object.defineProperty(process,"platform",{value:"win32"})')}`;
  const dev = await stack.run(["dev"], { NODE_OPTIONS: `--import=${asWindows}` });
  expect(dev).toMatchObject({ code: 1, stderr: expect.stringContaining("Run them in WSL.") });
});
