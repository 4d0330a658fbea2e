import { takeEvents } from "@hookwell/db";
import { expect, test } from "vitest";
import { createStack } from "./support/stack.ts";

test("taking a batch reads no more of a backlog than it takes, though Postgres last saw the inbox empty", async () => {
  const { sql } = await createStack({ config: "" });
  await sql`alter table hookwell_private.inbox set (autovacuum_enabled = false)`;
  const fill = () => sql`insert into hookwell_private.inbox select n, now(), 1, 'kyc' from generate_series(1, 20000) n`;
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
      await takeEvents(tx, { source: "kyc", which, maxEvents: 100, maxBytes: 1000, idleMs: 60_000 });
      return (await rowsRead()) - before;
    });
    expect(read).toBeLessThan(500);
  }
  expect(await sql`select count(*)::int from hookwell_private.inbox`).toEqual([{ count: 19_800 }]);
});
