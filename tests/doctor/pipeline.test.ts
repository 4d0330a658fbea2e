import { checkRunning } from "@hookwell/checks";
import { closeDatabase, openDatabase } from "@hookwell/db";
import { createHookwell } from "hookwell/server";
import { signDelivery } from "hookwell/testing";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { kyc, plainEvent } from "../harness/kyc.ts";
import { createStack } from "../harness/stack.ts";

let stack, sql, stop;
beforeAll(async () => {
  const config = fixture("harness/kyc");
  stack = await createStack({ config, backend: "postgres", cleanUp: (end) => (stop = end) });
  sql = openDatabase(stack.databaseUrl, { name: "test", connections: 2, timeoutSeconds: 20 });
});
afterAll(() => closeDatabase(sql).then(stop));
beforeEach(async () => {
  const tables = "processes secret_matches delivery_counts rejections handlers runs inbox".split(" ");
  await stack.sql.unsafe(`truncate ${tables.map((table) => `hookwell_private.${table}`).join()}`);
});

async function findings(check, { sources = [kyc], queue, ...alerts } = {}) {
  const config = { sources, alerts: Object.keys(alerts).length > 0 ? alerts : undefined };
  return (await checkRunning({ sql, config, queue })).filter((finding) => finding.check === check);
}

const lastDelivery = (age) => stack.sql`
  insert into hookwell_private.secret_matches values ('kyc', 'secret', now() - ${age}::text::interval)
  on conflict (source, label) do update set matched_at = excluded.matched_at`;

test("doctor knows whether ingest is running, and which sources it has", async () => {
  expect(await findings("ingest")).toMatchObject([{ code: "ingest_unseen", level: "warning" }]);
  const ingest = await stack.ingest();
  await ingest.deliver(kyc, plainEvent("ping", "standalone"));
  expect(await findings("ingest")).toMatchObject([{ level: "ok", detail: "1 ingest process is running." }]);
  expect(await findings("ingest", { sources: [kyc, { ...kyc, name: "mail" }] })).toMatchObject([
    { level: "ok" },
    { code: "source_unserved", about: "mail" },
  ]);
  await ingest.kill("SIGTERM");
  expect(await findings("ingest")).toMatchObject([{ code: "no_ingest", level: "problem" }]);
});

test("a killed ingest counts as stopped once its heartbeat expires", async () => {
  await stack.sql`
    insert into hookwell_private.processes (id, role, host, format, seen_at, expires_at, sources)
    values (gen_random_uuid(), 'ingest', 'web-1', 3, now() - interval '10 minutes', now() - interval '9 minutes', '{kyc}')`;
  expect(await findings("ingest")).toMatchObject([
    { code: "no_ingest", detail: expect.stringContaining("on web-1, 10 minutes ago") },
  ]);
});

test("a mounted ingest is no fault before its first delivery, or after its process has ended", async () => {
  const hookwell = createHookwell({ sources: [kyc] }, { databaseUrl: stack.databaseUrl, queue: "postgres" });
  onTestFinished(hookwell.stop);
  const idle = [{ level: "ok", detail: expect.stringContaining("mounted in an app") }];
  await hookwell.migrate();
  expect(await findings("ingest")).toMatchObject(idle);
  const { path, ...request } = signDelivery(kyc, plainEvent("ping", "mounted"));
  expect((await hookwell.fetch(new Request(`http://app.test${path}`, request))).status).toBe(200);
  expect(await findings("ingest")).toMatchObject([{ level: "ok", detail: "1 ingest process is running." }]);
  await hookwell.stop();
  expect(await findings("ingest")).toMatchObject(idle);
});

test("silence is judged by the configured limit, or else by the source's own past", async () => {
  const codes = async (options) => (await findings("sources", options)).map(({ code }) => code);
  const history = (step) => stack.sql`
    insert into hookwell_private.delivery_counts
    select at, 'kyc', 1, 0, 0 from generate_series(now() - interval '20 days', now() - interval '3 hours', ${step}::text::interval) at`;
  expect(await codes()).toEqual([]);
  await lastDelivery("3 hours");
  expect(await codes()).toEqual([]);
  expect(await codes({ silentMs: { kyc: 4 * 3_600_000 } })).toEqual([]);
  expect(await codes({ silentMs: { kyc: 2 * 3_600_000 } })).toEqual(["source_silent"]);
  await history("5 days");
  await lastDelivery("6 days");
  expect(await codes()).toEqual([]);
  await history("10 minutes");
  await lastDelivery("3 hours");
  expect(await codes()).toEqual(["source_quiet"]);
});

test("a source with nothing but rejections is reported however old they are, until they are recovered", async () => {
  await stack.sql`
    insert into hookwell_private.rejections (received_at, source, code, detail, retryable, bytes, method, query, headers)
    select now() - interval '5 hours', 'kyc', 'signature_mismatch', '', true, 0, 'POST', '', '{}' from generate_series(1, 3)`;
  expect(await findings("rejections")).toMatchObject([{ code: "only_rejections", about: "kyc", count: 3 }]);
  await lastDelivery("6 hours");
  expect(await findings("rejections")).toMatchObject([{ code: "only_rejections", count: 3 }]);
  await lastDelivery("4 hours");
  expect(await findings("rejections")).toEqual([]);
  await stack.sql`update hookwell_private.rejections set received_at = now() - interval '5 minutes'`;
  await lastDelivery("1 minute");
  expect(await findings("rejections")).toMatchObject([{ code: "rejections", count: 3 }]);
  await stack.sql`update hookwell_private.rejections set retry_state = 'accepted'`;
  expect(await findings("rejections")).toEqual([]);
});

test("a backlog's remedy names its cause", async () => {
  await stack.sql`insert into hookwell_private.handlers (name, source, patterns) values ('crm', 'kyc', '{*}')`;
  await stack.sql`insert into hookwell_private.runs (event_id, handler, due_at) values (1, 'crm', now() - interval '3 minutes')`;
  expect(await findings("handlers")).toMatchObject([{ code: "handler_unserved", link: "handlers#handler-crm" }]);
  await stack.sql`
    insert into hookwell_private.processes (id, role, host, format, expires_at, serves)
    values (gen_random_uuid(), 'worker', 'w', 3, now() + '1 hour', '{crm}')`;
  const remedies = async (options) => (await findings("handlers", options)).map(({ remedy }) => remedy);
  expect(await remedies()).toEqual([expect.stringContaining("concurrency")]);
  expect(await remedies({ queue: { level: "problem" } })).toEqual([expect.stringContaining("Fix the queue first")]);
  expect(await remedies({ backlogMs: 300_000 })).toEqual([null]);
  await stack.sql`update hookwell_private.processes set serves = '{}'`;
  expect(await remedies()).toEqual([expect.stringContaining("handlers retire crm")]);
  await stack.sql`delete from hookwell_private.processes where role = 'worker'`;
  expect(await remedies()).toEqual([expect.stringContaining("Start `hookwell worker`.")]);
});
