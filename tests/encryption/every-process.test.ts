// The processes that are not ingest, a worker or admin also read events, and so need the keys too.
import { expect, test } from "vitest";
import { GATES, notes, runsOf } from "../harness/gates.ts";
import { KYC, KYC_SECRET, kyc, statusUpdate } from "../harness/kyc.ts";
import { createStack, until } from "../harness/stack.ts";
import { startToden } from "../refresh/vendor.ts";
import { newKey } from "./site.ts";

const encryption = `encryption: { keys: [${JSON.stringify(newKey())}] }`;

test("a run in crash isolation reads the encrypted webhook that its refresh is based on", async () => {
  const vendor = await startToden();
  vendor.answers.set("v1", "approved");
  const stack = await createStack({
    config: `${GATES}
      const kyc = toden("kyc", {
        secrets: "${KYC_SECRET}",
        api: { key: "key", baseUrl: "${vendor.url}" },
        refresh: { kind: "verification", statuses: ["processing"], afterMs: 100 },
      });
      const latest = kyc.onLatest("verification", {
        name: "latest",
        retry: { attempts: 1 },
        run: async ({ fetchCurrent }) => note({ status: (await fetchCurrent()).status }),
      });
      export default defineConfig({ sources: [kyc], handlers: [latest], ${encryption} });`,
  });
  const [ingest, worker] = await Promise.all([stack.ingest(), stack.worker()]);
  await stack.sql`update hookwell_private.handlers set paused = true`;
  await ingest.deliver(kyc, statusUpdate("v1", "processing", "2026-01-01T00:00:00Z"));
  await until(async () => (await runsOf(stack, "latest")).length === 2);
  await stack.sql`update hookwell_private.runs set lost_claims = 1`;
  await stack.sql`update hookwell_private.handlers set paused = false`;
  await stack.drained();

  expect((await runsOf(stack, "latest")).flatMap(({ error }) => error ?? [])).toEqual([]);
  expect(notes(stack)).toEqual([expect.objectContaining({ status: "approved" })]);
  expect(notes(stack)[0].pid).not.toBe(worker.pid);
});

test("doctor compares encrypted events with the config, also when admin is unreachable", async () => {
  const stack = await createStack({ config: `${KYC} export default defineConfig({ sources: [kyc], ${encryption} });` });
  const [ingest] = await Promise.all([stack.ingest(), stack.worker()]);
  await ingest.deliver(kyc, statusUpdate("v1", "approved", "2026-01-01T00:00:00Z"));
  await stack.drained();

  stack.writeConfig(`
    const kyc = toden("kyc", { secrets: "${KYC_SECRET}", subject: () => "someone else" });
    export default defineConfig({ sources: [kyc], ${encryption} });`);
  const doctor = await stack.run(["doctor", "--json"]);
  expect(JSON.parse(doctor.stdout).map(({ code }) => code)).toEqual(
    expect.arrayContaining(["admin_unreachable", "reindex_needed"]),
  );
});
