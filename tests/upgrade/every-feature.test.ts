import { writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { closeDatabase, idOfKey, openDatabase, readIngestStatus, readKeyUsers } from "@hookwell/db";
import { expect, onTestFinished, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { openGate } from "../harness/gates.ts";
import { createEffects, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { startMockServer } from "../harness/mock-server.ts";
import { apiOf } from "../harness/operator.ts";
import { BACKENDS, createStack, until } from "../harness/stack.ts";
import { billing, connect, feed, kyc } from "./every-feature.config.ts";
import { buildRelease, hasRelease } from "./release.ts";

const config = fixture("upgrade/every-feature");

const at = (second) => new Date(Date.UTC(2026, 0, 1, 10, 0, second)).toISOString();
const asTenant = (tenant, draft) => [kyc, { ...draft, tenant, secrets: `secret-of-${tenant}` }];
const check = (tenant, id, status, second) =>
  asTenant(tenant, statusUpdate(id, status, at(second), { id: `${id}-${second}` }));

function plan(account, type, second) {
  const data = { object: { object: "plan", id: "gold" } };
  return [connect, { payload: { id: `evt_${account}_${second}`, type, account, created: at(second), data } }];
}

/** Its headers are long enough to be stored once. */
const items = (name) => [
  feed,
  { payload: Array.from({ length: 150 }, (_, n) => ({ id: `${name}-${n}` })), headers: { "x-long": "x".repeat(9000) } },
];

test.runIf(hasRelease).each(BACKENDS)(
  "what format 2 stored with every feature on works after the upgrade, on the %s queue",
  { timeout: 300_000 },
  async (backend) => {
    const release = buildRelease(2);
    const listed = [];
    const invoice = (id) => ({
      id,
      type: "invoice.paid",
      created: Math.floor(Date.now() / 1000),
      data: { object: {} },
    });
    const vendor = await startMockServer(({ url }) => {
      const answer = url.includes("/status/") ? { status: "approved" } : { data: listed.toReversed() };
      return { status: 200, body: JSON.stringify(answer) };
    });
    const env = { VENDOR_URL: vendor.url };
    const stack = await createStack({ config, backend, env, migrated: false });
    const { sql } = stack;
    async function send(ingest, expected, ...deliveries) {
      for (const delivery of deliveries) expect((await ingest.deliver(...delivery)).body).toEqual({ status: expected });
    }
    async function effects(handler, columns = "key") {
      const rows = await sql
        .unsafe(`select concat_ws(' ', ${columns}) from effects where handler = '${handler}' order by n`)
        .values();
      return rows.flat();
    }

    expect((await stack.run(["migrate"], release)).code).toBe(0);
    await createEffects(sql);
    const [oldIngest, oldWorker, oldAdmin] = await Promise.all(
      ["ingest", "worker", "admin"].map((role) => stack[role]([], release)),
    );
    listed.push(invoice("evt_before"));
    const handled = [
      check("ann", "v1", "declined", 5),
      check("bob", "v1", "processing", 2),
      plan("acct_A", "plan.deleted", 5),
      items("done"),
    ];
    await send(oldIngest, "accepted", ...handled);
    await expect.poll(() => effects("checks", "entity, status")).toContain("bob/v1 approved");
    await expect.poll(() => effects("invoices")).toEqual(["evt_before"]);
    await stack.drained();
    await oldIngest.deliver(billing, { payload: listed[0] });

    // These runs are unfinished: paused, or in the worker when it is killed.
    for (const handler of ["items", "plans"]) await apiOf(oldAdmin).change("/handlers/pause", { handler });
    const unfinished = [
      items("paused"),
      plan("acct_B", "plan.created", 3),
      asTenant("ann", plainEvent("document.added", "doc")),
    ];
    await send(oldIngest, "accepted", ...unfinished);
    const { key: idempotencyKey } = await until(async () => {
      const [run] =
        await sql`select idempotency_key as key from hookwell_private.runs where state = 'running' and handler = 'slow'`;
      return (await sql`select from hookwell_private.inbox`).length === 0 && run;
    });
    const exported = await (await oldAdmin.request("/api/v1/events/export")).text();
    await Promise.all([oldWorker.kill("SIGKILL"), oldAdmin.kill()]);
    listed.push(invoice("evt_during"));
    const waiting = [items("waiting"), check("cy", "v1", "declined", 1)];
    await send(oldIngest, "accepted", ...waiting);
    const snapshot = () =>
      Promise.all([
        sql`select * from hookwell.entities order by 1, 2, 3, tenant`,
        sql`select * from hookwell.runs order by id`,
        sql`select * from hookwell.events order by id`,
      ]);
    const before = await snapshot();

    await until(async () => (await sql`select from hookwell_private.workers where expires_at > now()`).length === 0);
    const migration = await stack.run(["migrate"]);
    expect(migration).toMatchObject({ code: 0, stdout: expect.stringContaining("left for later") });
    expect(await snapshot()).toEqual(before);
    // An ingest that restarts now must still be able to encrypt, and a worker must not get any work.
    const [restarted, stray] = [await stack.ingest([], release), stack.spawn(["worker", "--ops-port", "0"], release)];
    await send(restarted, "accepted", check("ann", "v1", "processing", 4));
    await until(() => stray.output.includes("42703"));
    expect(await sql`select from hookwell_private.processes where role = 'worker' and expires_at > now()`).toEqual([]);
    // Doctor and re-encryption see both ingests and their key, until they stop.
    const today = openDatabase(stack.databaseUrl, { name: "test", connections: 1, timeoutSeconds: 20 });
    onTestFinished(() => closeDatabase(today));
    const [host, keyIds] = [hostname(), [idOfKey(Buffer.alloc(32, 7))]];
    const [{ at: since }] = await sql`select now() as at`;
    const renewed = () => sql`
      select from hookwell_private.processes
      where role = 'ingest' and (seen_at > ${since} or sources is null and expires_at > ${since}::timestamptz + '15 s')`;
    await expect.poll(renewed).toHaveLength(4);
    expect(await readIngestStatus(today)).toMatchObject({ live: 2, last: { host, onDemand: false } });
    expect(await readKeyUsers(today)).toEqual([{ role: "ingest", host, keyIds }]);
    await Promise.all([oldIngest, restarted, stray].map((process) => process.kill()));
    expect(await readIngestStatus(today)).toMatchObject({ live: 0, last: { host } });
    expect(await readKeyUsers(today)).toEqual([]);

    openGate(stack, "slow");
    const [ingest, , admin] = await Promise.all([stack.ingest(), stack.worker(), stack.admin()]);
    const api = apiOf(admin);
    for (const handler of ["items", "plans"]) await api.change("/handlers/resume", { handler });
    await send(ingest, "duplicate", ...handled, ...unfinished, ...waiting);
    await send(ingest, "accepted", check("bob", "v1", "in_review", 3), plan("acct_A", "plan.updated", 4));
    await expect.poll(() => effects("invoices")).toEqual(["evt_before", "evt_during"]);
    await stack.drained();
    await send(ingest, "accepted", check("ann", "v1", "approved", 6));
    await stack.drained();

    const checks = (await effects("checks", "entity, status, note")).filter((line) => line !== "bob/v1 processing");
    expect(checks.sort()).toEqual([
      "ann/v1 approved declined",
      "ann/v1 declined",
      expect.stringMatching(/^bob.v1 approved/),
      "cy/v1 declined",
    ]);
    expect(await effects("plans", "entity, status")).toEqual(["acct_A/acct_A/gold deleted", "acct_B/acct_B/gold"]);
    const itemKeys = ["done", "paused", "waiting"].flatMap((name) =>
      items(name)[1].payload.map(({ id }) => `${id} 9000`),
    );
    expect((await effects("items", "key, note")).sort()).toEqual(itemKeys.sort());
    expect(await effects("slow", "note")).toEqual([idempotencyKey]);
    expect(await sql`select from hookwell.events where body is not null`).toEqual([]);
    expect(
      (await api.get("/doctor")).filter(({ level, code }) => level === "problem" || /reindex|stranded|gap/.test(code)),
    ).toEqual([]);

    // The release's export opens in a new installation.
    const copy = await createStack({ config, backend, env });
    writeFileSync(join(copy.directory, "export.ndjson"), exported);
    const imported = await copy.run(["events", "import", "--file", "export.ndjson", "--yes"], (await copy.admin()).env);
    expect(imported.code, imported.output).toBe(0);
    const states = (rows) => rows.map(({ source, tenant, scope, id, status }) => [source, tenant, scope, id, status]);
    expect(states(await copy.sql`select * from hookwell.entities order by 1, 2, 3, tenant`)).toEqual(states(before[0]));
  },
);
