import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { KYC_SECRET, kyc, statusUpdate } from "../harness/kyc.ts";
import { createStack } from "../harness/stack.ts";

const page = readFileSync(new URL("../../docs/handlers.md", import.meta.url), "utf8");
const block = (language) => new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(page)[1];

test("the docs' welcome-customer example welcomes a customer once, even after a second review", async () => {
  const stack = await createStack({ config: "", env: { TODEN_SECRET: KYC_SECRET } });
  const zod = JSON.stringify(createRequire(import.meta.url).resolve("zod"));
  writeFileSync(join(stack.directory, "hookwell.config.ts"), block("ts").replace('"zod"', zod));
  await stack.sql.unsafe(block("sql"));
  const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);

  const statuses = ["in_review", "approved", "in_review", "approved"];
  const welcomed = [];
  for (const [hour, status] of statuses.entries()) {
    await ingest.deliver(kyc, statusUpdate("v1", status, `2026-01-01T0${hour}:00:00Z`));
    await stack.drained();
    welcomed.push((await stack.sql`select from welcomes where customer_id = 'user_v1'`).length);
  }
  expect(welcomed).toEqual([0, 1, 1, 1]);
  expect(await stack.sql`select state, attempts from hookwell.runs`).toEqual(
    statuses.map(() => ({ state: "done", attempts: 1 })),
  );
});
