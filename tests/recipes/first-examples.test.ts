// The README's config and the tutorial are what people copy first, so they run here as they are written.
import { execFile } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../scripts/workspace.mjs";
import { blocksOf } from "../harness/doc-examples.ts";
import { KYC_SECRET, kyc, statusUpdate } from "../harness/kyc.ts";
import { scratchFolder } from "../harness/scratch.ts";
import { createStack, until } from "../harness/stack.ts";

test("the README's handler gives the newest status to a customer who is saved after the webhooks", async () => {
  const stack = await createStack({ config: "", env: { TODEN_SECRET: KYC_SECRET } });
  writeFileSync(join(stack.directory, "hookwell.config.ts"), blocksOf("README.md")[0]);
  await stack.sql`create table customers (verification_id text, kyc text default 'pending')`;
  const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);

  await ingest.deliver(kyc, statusUpdate("v1", "approved", "2026-01-01T11:00:00Z"));
  await ingest.deliver(kyc, statusUpdate("v1", "in_review", "2026-01-01T10:00:00Z"));
  await until(
    async () => (await stack.sql`select from hookwell.runs where state = 'done' or error is not null`).length > 0,
  );
  await stack.sql`insert into customers (verification_id) values ('v1')`;
  await stack.drained();

  expect(await stack.sql`select kyc from customers`).toEqual([{ kyc: "approved" }]);
});

test("the tutorial's test passes with its config and its table", async () => {
  const cwd = scratchFolder();
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const [config, ownTest] = blocksOf("docs/tutorial.md");
  const [schema] = blocksOf("docs/tutorial.md", "sql");
  const files = { "package.json": '{ "type": "module" }', "hookwell.config.ts": config, "kyc.test.ts": ownTest };
  for (const [name, text] of Object.entries({ ...files, "schema.sql": schema })) writeFileSync(join(cwd, name), text);
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/hookwell"));
  symlinkSync(join(ROOT, "node_modules/vitest"), join(cwd, "node_modules/vitest"));

  const args = ["node_modules/vitest/vitest.mjs", "run", "--testTimeout", "90000", "--hookTimeout", "90000"];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, env: { ...process.env, NO_COLOR: "1" } });

  expect(stdout).toMatch(/Tests +1 passed \(1\)/);
});
