import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blocksOf } from "../harness/doc-examples.ts";
import { KYC_SECRET, kyc, statusUpdate } from "../harness/kyc.ts";
import { createStack } from "../harness/stack.ts";

const [example] = blocksOf("docs/handlers.md");

test("the page's first example saves the newest status, whether or not the app's row exists yet", async () => {
  const stack = await createStack({ config: "", env: { TODEN_SECRET: KYC_SECRET } });
  writeFileSync(join(stack.directory, "hookwell.config.ts"), example);
  await stack.sql`create table verifications (id text primary key, status text)`;
  await stack.sql`insert into verifications values ('known', 'pending')`;
  const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);
  async function deliver(status, time) {
    for (const id of ["early", "known"]) await ingest.deliver(kyc, statusUpdate(id, status, `2026-01-01T${time}:00Z`));
    await stack.drained();
    return stack.sql`select id, status from verifications order by id`;
  }
  const both = (status) => ["early", "known"].map((id) => ({ id, status }));

  expect(await deliver("approved", "11:00")).toEqual(both("approved"));
  expect(await deliver("in_review", "10:00")).toEqual(both("approved"));
  expect(await deliver("declined", "12:00")).toEqual(both("declined"));
});
