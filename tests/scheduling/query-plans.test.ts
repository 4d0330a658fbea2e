import {
  claimRuns,
  databaseOn,
  FRONT_OF_QUEUE,
  failRuns,
  findBatchWaitMs,
  findLanesWithWork,
  finishRuns,
  handBackRuns,
  moveRuns,
  takeEvents,
} from "@hookwell/db";
import postgres from "postgres";
import { expect, onTestFinished, test } from "vitest";
import { subscriptionOf } from "../harness/runs.ts";
import { createStack } from "../harness/stack.ts";
import { NO_KEYS } from "../harness/store.ts";

/** How many rows of Hookwell's tables and indexes the work reads. */
const countRowsRead = (sql, work) =>
  sql.begin(async (tx) => {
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

  expect(await countRowsRead(sql, work)).toBeLessThan(100);
});

test("a lane is read without the other lane's backlog, and a move reads one page of both", async () => {
  const { databaseUrl } = await createStack({ config: "", backend: "postgres" });
  const sql = postgres(databaseUrl, { max: 1 });
  onTestFinished(() => sql.end());
  // Each handler has an old backlog in the lane that it is named after, and then a few runs in the other.
  await sql.unsafe(`
    insert into hookwell_private.handlers (name, source, patterns, subscription) values ('true', 's', '{*}', 'new');
    insert into hookwell_private.events (id, source, key, type, received_at, headers, body)
    select n, 's', n, 't', now(), '{}', '{}' from generate_series(1, 5020) n;
    insert into hookwell_private.runs (event_id, handler, tenant, background)
    select n, lane::text, 't' || n % 3, lane = (n <= 5000) from generate_series(1, 5020) n, unnest('{t,f}'::bool[]) lane;
    analyze hookwell_private.runs`);

  for (const [handler, background] of [
    ["true", false],
    ["false", true],
    ["true", true],
    ["false", false],
  ]) {
    const lane = { subscription: subscriptionOf(handler), background };
    const read = await countRowsRead(sql, async (tx) => {
      const db = databaseOn(tx);
      expect(await findLanesWithWork(db, [lane])).toEqual([lane]);
      expect(await findBatchWaitMs(db, lane, { maxSize: 3, maxWaitMs: 3_600_000 }, FRONT_OF_QUEUE)).toBe(0);
      for (const hasTenants of [false, true]) {
        const rules = { subscription: lane.subscription, maxAttempts: 3, leaseMs: 30_000, hasTenants };
        const { runs } = await claimRuns(db, NO_KEYS, rules, { limit: 8, background });
        expect(runs.map(({ event }) => event.key <= 5000)).toEqual(Array(8).fill(handler === String(background)));
      }
    });
    expect(read, `handler ${handler}, background ${background}`).toBeLessThan(200);
  }

  let [moved, next] = [0];
  do {
    const read = await countRowsRead(sql, async (tx) => {
      const db = Object.assign(databaseOn(tx), { transaction: (work) => work(databaseOn(tx)) });
      const page = await moveRuns(db, "true", { keyring: NO_KEYS, sources: [] }, next);
      [moved, next] = [moved + page.moved, page.next];
    });
    // Each of a page's 1,000 runs is read twice, and its event once.
    expect(read).toBeLessThan(3500);
  } while (next);
  expect(moved).toBe(5020 - 32);
});
