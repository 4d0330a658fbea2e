import { setTimeout as sleep } from "node:timers/promises";
import type { Table } from "drizzle-orm";
import type { Queryable } from "../sql/queryable.ts";

/** Waits for the transactions that are writing to the table now, but not for later ones. Returns false on a timeout. */
export async function waitForWriters(sql: Queryable, table: Table, timeoutMs = Number.POSITIVE_INFINITY) {
  async function listWriters(): Promise<string[]> {
    const rows = await sql<{ writer: string }[]>`
      select virtualtransaction as writer from pg_locks
      where relation = '${table}'::regclass and mode = 'RowExclusiveLock'
        and database = (select oid from pg_database where datname = current_database())`;
    return rows.map(({ writer }) => writer);
  }
  const deadline = performance.now() + timeoutMs;
  for (let writers = await listWriters(); writers.length > 0; ) {
    if (performance.now() > deadline) return false;
    await sleep(20);
    writers = (await listWriters()).filter((writer) => writers.includes(writer));
  }
  return true;
}
