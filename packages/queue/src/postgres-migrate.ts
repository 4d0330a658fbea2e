import { explainMissingRights, LIFT_TIMEOUTS, linkTo } from "@hookwell/db";
import { type PgPool, runMigrations } from "bullmq";
import type pg from "pg";
import { explain } from "./postgres-backend.ts";
import { linkedClient } from "./postgres-client.ts";

const SCHEMA = "bullmq";

/** BullMQ has no options for these two changes to its statements. */
function adapt(client: pg.Client): PgPool {
  async function query(text: string, values?: unknown[]) {
    if (text === "BEGIN") return client.query(`begin isolation level read committed; ${LIFT_TIMEOUTS}`);
    // Even with IF NOT EXISTS, this needs the right to create schemas, which an administrator may have withheld.
    if (text.startsWith("CREATE SCHEMA")) {
      const existing = await client.query("select from pg_namespace where nspname = $1", [SCHEMA]);
      // Without USAGE the search path would skip the schema, and the error would not be about a privilege.
      if (existing.rowCount) return client.query(`select to_regclass('${SCHEMA}.migration')`);
    }
    return client.query(text, values);
  }
  return { query } as unknown as PgPool;
}

/** Creates or updates BullMQ's tables. BullMQ takes a lock, so many processes may call this at once. */
export async function migratePostgresQueue(url: string): Promise<void> {
  const link = linkTo(url);
  const client = new (linkedClient(link, "migrate"))({ connectionTimeoutMillis: link.connectSeconds * 1000 });
  // The query under way fails with the same error.
  client.on("error", () => {});
  await client.connect().catch(explain);
  try {
    await runMigrations(adapt(client), SCHEMA);
  } catch (error) {
    throw await explainMissingRights(error, [SCHEMA], async (text) => (await client.query(text)).rows);
  } finally {
    await client.end();
  }
}
