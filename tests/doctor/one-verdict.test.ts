// Doctor, the overview and a tenant's page judge by the same checks, and each figure means what its label says.
import { toden } from "hookwell/providers";
import { expect, onTestFinished, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { plainEvent, statusUpdate } from "../harness/kyc.ts";
import { startMockServer } from "../harness/mock-server.ts";

const kyc = toden("kyc", { secrets: "s" });
const notOk = (findings) => findings.filter(({ level }) => level !== "ok");
const codes = (findings) => notOk(findings).map(({ level, code, about }) => `${level} ${code} ${about}`);
const page = async (app, path) => (await app.request(path)).text();

test("the overview has every finding of doctor, and a check that cannot run is a problem", async () => {
  const handlers = [kyc.onEvery("invoice.payed", { name: "misspelt", run() {} })];
  const app = await startInProcess({ sources: [kyc], handlers }, onTestFinished);
  await app.deliver(kyc, plainEvent("invoice.paid", "1"));
  await app.drained();
  expect(codes((await app.api.get("/overview")).attention)).toEqual(["warning never_matched misspelt"]);

  await app.sql`alter table hookwell_private.audit rename to gone`;
  const expected = ["problem not_checked reindex", "warning never_matched misspelt"];
  expect(codes((await app.api.get("/overview")).attention)).toEqual(expected);
  expect(await app.command("doctor")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("The reindex check could not run (42P01)"),
  });
});

test("badges follow alerts.backlogMs, and a handler awaits only its own events", async () => {
  const handlers = [
    kyc.onEvery("invoice.*", { name: "invoices", run() {} }),
    kyc.onLatest("verification", { name: "latest", run() {} }),
  ];
  const first = await startInProcess({ sources: [kyc], handlers }, onTestFinished);
  await first.hookwell.stop();
  const { url } = await startMockServer(() => ({ status: 200 }));
  const withLimit = (backlogMs) => first.launch({ sources: [kyc], alerts: { slack: url, backlogMs } });
  const [strict, patient] = [await withLimit(10_000), await withLimit(3_600_000)];
  for (const type of ["invoice.paid", "invoice.sent", "note.added"]) await strict.deliver(kyc, plainEvent(type, type));
  await strict.deliver(kyc, statusUpdate("v1", "approved", "2026-01-01T00:00:00Z"));
  await first.sql`
    insert into hookwell_private.processes (id, role, host, format, expires_at, serves)
    values (gen_random_uuid(), 'worker', 'w', 3, now() + '1 hour', '{invoices,latest}')`;
  await first.sql`
    insert into hookwell_private.runs (event_id, handler, subscription)
    select 1, name, subscription from hookwell_private.handlers where name = 'invoices'`;

  for (const [app, age, isLate] of [
    [strict, "30 seconds", true],
    [patient, "10 minutes", false],
  ]) {
    await first.sql`update hookwell_private.inbox set stored_at = now() - ${age}::text::interval`;
    await first.sql`update hookwell_private.runs set due_at = now() - ${age}::text::interval`;
    const overview = await page(app, "/");
    expect([/badge bad">4 to dispatch/.test(overview), overview.includes(">behind<")]).toEqual([isLate, isLate]);
  }
  expect(await page(patient, "/handlers")).toMatch(
    /invoices.*>2 awaiting dispatch.*latest.*>up to 4 awaiting dispatch/s,
  );
});

test.for([
  ["1h", 60],
  ["24h", 1440],
  ["7d", 7 * 1440],
  ["30d", 30 * 1440],
])("the range %s reaches back that far, and no further", async ([range, minutes]) => {
  const app = await startInProcess({ sources: [kyc] }, onTestFinished);
  await app.sql`
    with counted as (
      select now() - (${minutes} + beyond) * interval '1 minute' as at from unnest('{-2,2}'::int[]) beyond
    ), stored as (
      insert into hookwell_private.events (received_at, source, key, type) select at, 'kyc', at::text, 'paid' from counted
    )
    insert into hookwell_private.delivery_counts select date_trunc('minute', at), 'kyc', 1, 0, 0 from counted`;
  const { events, sources } = await app.api.get("/overview", { range });
  expect([events.received.count, sources[0].totals.accepted]).toEqual([1, 1]);
});
