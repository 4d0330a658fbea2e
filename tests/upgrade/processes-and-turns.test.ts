import * as db from "@hookwell/db";
import { expect, onTestFinished, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { createStack } from "../harness/stack.ts";
import { buildRelease, hasRelease } from "./release.ts";

const PASS = { sinceMs: 1, untilMs: 2, settings: "[]", cursor: "page-2", listed: 9, recovered: 3, unrecoverable: 0 };
const ALERT_STATE = '{"tracking":{"checkedAtMs":5,"byKey":{}},"outboxes":{"slack":{"waiting":[{"id":"alert_1"}]}}}';

test.runIf(hasRelease)("format 2's schedules, alerts and last ingest are kept", { timeout: 300_000 }, async () => {
  const stack = await createStack({ config: fixture("harness/kyc"), migrated: false });
  expect((await stack.run(["migrate"], buildRelease(2))).code).toBe(0);
  await stack.sql.unsafe(`
    begin; set local search_path = hookwell_private;
    insert into ingests values
      (gen_random_uuid(), now() - interval '3 days', now() - interval '3 days', true, 'earlier', '{kyc}'),
      (gen_random_uuid(), now() - interval '2 days', now() - interval '2 days', false, 'web-1', '{kyc}');
    insert into alert_ledgers values ('pipeline', 'stopped', now(), '${ALERT_STATE}'), ('postgres', 'live', '2100-01-01', '{}');
    insert into catch_ups (source, every_ms, switched_on_at, covered_until, holder, due_at, pass) values
      ('killed', 1000, '2026-01-01Z', '2026-01-02Z', gen_random_uuid(), now(), '${JSON.stringify(PASS)}'),
      ('waiting', 1000, '2026-01-01Z', '2026-01-03Z', null, '2100-01-01', null);
    insert into refresh_turns values ('killed', gen_random_uuid(), now(), 7, '2026-01-04Z'), ('waiting', null, '2100-01-01', 0, now());
    commit`);

  const sql = db.openDatabase(stack.databaseUrl, { name: "migrate", connections: 2, timeoutSeconds: 0 });
  onTestFinished(() => db.closeDatabase(sql));
  expect((await db.migrate(sql)).postponed).toEqual([]);

  await db.pruneProcesses(sql);
  expect(await sql.select(db.pick(db.p, "host")).from(db.p)).toEqual([{ host: "web-1" }]);
  expect(await db.readIngestStatus(sql)).toMatchObject({ live: 0, last: { host: "web-1", onDemand: false } });

  const canTake = async (name, source) =>
    (await db.takeTurn(sql, { name, source, holder: "new", leaseMs: 1000 })).length > 0;
  for (const name of ["catch-up", "refresh"]) {
    expect([await canTake(name, "killed"), await canTake(name, "waiting")], name).toEqual([true, false]);
  }
  expect([await canTake("pipeline"), await canTake("postgres")]).toEqual([true, false]);
  expect(await db.readTurn(sql, { name: "pipeline" })).toMatchObject([{ state: ALERT_STATE }]);
  expect(await sql.select().from(db.catchUps).orderBy(db.catchUps.source)).toMatchObject([
    { coveredUntil: new Date("2026-01-02"), pass: PASS },
    { coveredUntil: new Date("2026-01-03"), pass: null },
  ]);
  expect(await sql.select().from(db.refreshSearches)).toContainEqual({
    source: "killed",
    searchedRef: "7",
    searchAt: new Date("2026-01-04"),
  });
});
