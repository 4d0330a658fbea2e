import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { KYC_SECRET, kyc, statusUpdate } from "../harness/kyc.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { until } from "../harness/rig/index.ts";
import { createStack } from "../harness/stack.ts";

const page = readFileSync(new URL("../../docs/tasks.md", import.meta.url), "utf8");
const [, example] = /```ts\n(.*?)```/s.exec(page);

test("the docs' example welcomes a customer once, even after a second review, and reminds one who has waited", async () => {
  const stack = await createStack({ config: "", env: { TODEN_SECRET: KYC_SECRET } });
  const mail = await startMockServer(() => ({ status: 200 }));
  const zod = JSON.stringify(createRequire(import.meta.url).resolve("zod"));
  const config = example.replace('"zod"', zod).replace("https://mail.example", mail.url);
  writeFileSync(join(stack.directory, "hookwell.config.ts"), config);
  await stack.sql`create table verified_users (id text primary key)`;
  const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);
  const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000).toISOString();

  const welcomed = [];
  for (const [step, status] of ["in_review", "approved", "in_review", "approved"].entries()) {
    await ingest.deliver(kyc, statusUpdate("v1", status, hoursAgo(4 - step)));
    await stack.drained();
    welcomed.push(mail.requests.length);
  }
  expect(welcomed).toEqual([0, 1, 1, 1]);

  await ingest.deliver(kyc, statusUpdate("v2", "in_review", hoursAgo(25)));
  await until(() => mail.requests.length > 1);
  await stack.drained();
  expect(mail.requests.map(({ body }) => JSON.parse(body))).toEqual([
    { userId: "user_v1", template: "welcome" },
    { userId: "user_v2", template: "still-in-review" },
  ]);
  expect(await stack.sql`select id from verified_users`).toEqual([{ id: "user_v1" }]);
});
