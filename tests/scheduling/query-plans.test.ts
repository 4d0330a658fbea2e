import { claimRuns, databaseOn, failRuns, finishRuns, handBackRuns, takeEvents } from "@hookwell/db";
import postgres from "postgres";
import { expect, onTestFinished, test } from "vitest";
import { subscriptionOf } from "../harness/runs.ts";
import { createStack } from "../harness/stack.ts";
import { NO_KEYS } from "../harness/store.ts";

test("taking a batch reads no more of a backlog than it takes, though Postgres last saw the inbox empty", async () => {
  const { sql } = await createStack({ config: "" });
  await sql`alter table hookwell_private.inbox set (autovacuum_enabled = false)`;
  const fill = () => sql`insert into hookwell_private.inbox select n, now(), 1, 'kyc' from generate_series(1, 20000) n`;
  await sql`insert into hookwell_private.sources (name, reading, indexed_reading) values ('kyc', 'r', 'r')`;
  await fill();
  await sql`delete from hookwell_private.inbox`;
  await sql`vacuum analyze hookwell_private.inbox`;
  await fill();

  const ids = Array.from({ length: 100 }, (_, n) => String(10_000 + n));
  for (const which of [{ ids }, { olderThanMs: 0 }]) {
    const read = await sql.begin(async (tx) => {
      const rowsRead = async () => {
        const [{ rows }] = await tx`
          select sum(pg_stat_get_xact_tuples_returned(oid))::int as rows from pg_class where relname like 'inbox%'`;
        return rows;
      };
      const before = await rowsRead();
      await takeEvents(databaseOn(tx), NO_KEYS, {
        source: "kyc",
        deploy: 0,
        which,
        maxEvents: 100,
        maxBytes: 1000,
        idleMs: 60_000,
      });
      return (await rowsRead()) - before;
    });
    expect(read).toBeLessThan(500);
  }
  expect(await sql`select count(*)::int from hookwell_private.inbox`).toEqual([{ count: 19_800 }]);
});

test("claiming and ending runs reads few rows of a backlog, though the plans were kept from an empty table", async () => {
  const { databaseUrl } = await createStack({ config: "", backend: "postgres" });
  const sql = postgres(databaseUrl, { max: 1 });
  onTestFinished(() => sql.end());
  const fill = (first, last, dueIn) =>
    sql.unsafe(`
      insert into hookwell_private.events (id, source, key, type, received_at, headers, body)
      select n, 's', n, 't', now(), '{}', '{}' from generate_series(${first}, ${last}) n;
      insert into hookwell_private.runs (event_id, handler, due_at)
      select n, 'h', now() + interval '${dueIn}' from generate_series(${first}, ${last}) n`);
  async function work(db) {
    const { runs } = await claimRuns(
      databaseOn(db),
      NO_KEYS,
      { subscription: subscriptionOf("h"), maxAttempts: 3, leaseMs: 30_000 },
      { limit: 3 },
    );
    expect(runs).toHaveLength(3);
    await finishRuns(databaseOn(db), [{ ...runs[0], status: null }]);
    await failRuns(databaseOn(db), NO_KEYS, [
      { ...runs[1], error: "No.", retryInMs: undefined, countsAsAttempt: true, crashed: false, isDeferred: false },
    ]);
    await handBackRuns(databaseOn(db), [runs[2]]);
  }
  await sql`alter table hookwell_private.runs set (autovacuum_enabled = false)`;
  await fill(1, 3, "0");
  await sql`vacuum analyze hookwell_private.runs, hookwell_private.events`;
  await work(sql);
  await fill(4, 10_000, "6 hours");
  await fill(10_001, 20_000, "0");

  const read = await sql.begin(async (tx) => {
    const rowsRead = async () => {
      const [{ rows }] = await tx`
        select sum(pg_stat_get_xact_tuples_returned(oid))::int as rows from pg_class
        where relnamespace = 'hookwell_private'::regnamespace`;
      return rows;
    };
    const before = await rowsRead();
    await work(tx);
    return (await rowsRead()) - before;
  });
  expect(read).toBeLessThan(100);
});
