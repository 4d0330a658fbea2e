import { expect, test } from "vitest";
import { KYC, kyc, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { apiOf, dumpTables } from "../harness/operator.ts";
import { createStack } from "../harness/stack.ts";

const config = `${KYC} export default defineConfig({ sources: [kyc], handlers: [
  kyc.onEvery("dead", { name: "dead", run() { throw new PermanentError("no"); } }),
  kyc.onEvery("pending", { name: "pending", run() { throw new RetryLaterError({ delayMs: 3_600_000 }); } }),
  kyc.onEvery("done", { name: "done", retry: { delayMs: 0 }, run({ attempt }) { if (attempt === 1) throw new Error("personal"); } }),
] });`;

test("by default bodies go after 30 days and keys after 90, except winners and unfinished work", async () => {
  const stack = await createStack({ config });
  const { sql } = stack;
  const [ingest, worker] = await Promise.all([stack.ingest(), stack.worker()]);
  const ages = [29, 31, 91];
  for (const age of ages) {
    await ingest.deliver(kyc, statusUpdate(`v${age}`, "in_review", 100, { id: `${age} loser` }));
    await ingest.deliver(kyc, statusUpdate(`v${age}`, "approved", 200, { id: `${age} winner` }));
    for (const type of ["dead", "pending", "done"]) await ingest.deliver(kyc, plainEvent(type, `${age} ${type}`));
  }
  await expect.poll(() => sql`select from hookwell.runs where attempts > 0 and state <> 'running'`).toHaveLength(9);
  await expect.poll(() => sql`select from hookwell.runs where state = 'done'`).toHaveLength(3);
  await worker.kill();
  await sql`update hookwell_private.events set received_at = now() - split_part(key, ' ', 1)::int * interval '1 day'`;
  // More than a batch of each age, all at one instant, so that a pass has to page through them.
  await sql`
    insert into hookwell_private.events (source, key, type, received_at, headers, body)
    select 'kyc', age || '-' || n, 'filler', now() - age * interval '1 day', '{}', 'x'
    from generate_series(1, 1200) n, unnest(array[31, 91]) age`;

  expect(await (await stack.worker()).logged("pruned")).toMatchObject({ bodies: 1202, keys: 1202 });
  const left = await sql`select key, body is not null as whole from hookwell.events where type <> 'filler' order by id`;
  expect(left.map(({ key, whole }) => (whole ? key : `${key}, key only`))).toEqual([
    ...["29 loser", "29 winner", "29 dead", "29 pending", "29 done"],
    ...["31 loser, key only", "31 winner", "31 dead", "31 pending", "31 done, key only"],
    ...["91 winner", "91 dead", "91 pending"],
  ]);
  expect(await sql`select from hookwell_private.runs r where r::text like '%personal%'`).toHaveLength(1);
  expect(await sql`select status from hookwell.entities`).toEqual(Array(3).fill({ status: "approved" }));
  expect((await ingest.deliver(kyc, plainEvent("done", "31 done"))).body).toEqual({ status: "duplicate" });
});

test("a winner that names nobody can be erased after the event that named its subject is gone", async () => {
  const stack = await createStack({ config });
  const [ingest, worker, admin] = await Promise.all([stack.ingest(), stack.worker(), stack.admin()]);
  await ingest.deliver(kyc, statusUpdate("v", "in_review", 100));
  await ingest.deliver(kyc, { payload: { verificationId: "v", status: "marker", changedAt: 200 } });
  await stack.drained();
  await worker.kill();
  await stack.sql`update hookwell_private.events set received_at = now() - interval '91 days'`;
  expect(await (await stack.worker()).logged("pruned")).toMatchObject({ keys: 1 });

  expect(await apiOf(admin).change("/erase", { subject: "user_v" })).toMatchObject({ counts: { events: 1 } });
  expect(await dumpTables(stack.sql)).not.toMatch(/marker|user_v/);
});
