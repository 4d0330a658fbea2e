import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { kyc } from "../harness/kyc.ts";
import { createStack } from "../harness/stack.ts";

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

test("on Windows, `hookwell dev` says to use WSL", async () => {
  const stack = await createStack({ config: "", backend: "postgres", migrated: false });
  const asWindows = `data:text/javascript,${encodeURIComponent('Object.defineProperty(process,"platform",{value:"win32"})')}`;
  const dev = await stack.run(["dev"], { NODE_OPTIONS: `--import=${asWindows}` });
  expect(dev).toMatchObject({ code: 1, stderr: expect.stringContaining("Run them in WSL.") });
});
