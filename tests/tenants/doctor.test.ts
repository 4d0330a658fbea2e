import { defineConfig } from "hookwell";
import { toden } from "hookwell/providers";
import { expect, onTestFinished, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { plainEvent } from "../harness/kyc.ts";

function deployment(from) {
  const shared = toden("shared", { secrets: "one-for-all", tenants: { from } });
  const handlers = [shared.onEvery("*", { name: "every", run() {} })];
  return { shared, config: defineConfig({ sources: [shared], handlers }) };
}

test("doctor reports the events for which tenants.from threw, until a deploy reads them", async () => {
  const { shared, config } = deployment(({ payload }) => payload.data.account.id);
  const app = await startInProcess(config, onTestFinished);
  const findings = async ({ api }) => (await api.get("/doctor")).filter(({ code }) => code === "tenant_unknown");
  await app.deliver(shared, plainEvent("note.added", "read", { account: { id: "acme" } }));
  await app.deliver(shared, plainEvent("note.added", "nobody's", { account: {} }));
  await app.drained();
  expect(await findings(app)).toEqual([]);

  for (const key of ["first", "second", "pruned"]) await app.deliver(shared, plainEvent("note.added", key, {}));
  await app.drained();
  await app.sql`update hookwell_private.events set body = null, headers = null where key = 'pruned'`;
  const [{ id }] = await app.sql`select id from hookwell.events where key = 'second'`;
  expect(await findings(app)).toMatchObject([
    { level: "problem", about: "shared", count: 2, link: `events/${id}`, remedy: expect.stringContaining("replay") },
  ]);

  await app.hookwell.stop();
  const fixed = await app.launch(deployment(({ payload }) => payload.data.account?.id).config);
  await fixed.hookwell.startWorker();
  await expect.poll(() => findings(fixed)).toEqual([]);
});
