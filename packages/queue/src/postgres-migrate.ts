import { linkTo } from "@hookwell/db";
import { type PgPool, runMigrations } from "bullmq";
import { explain } from "./postgres-backend.ts";
import { linkedClient } from "./postgres-client.ts";

/** Creates or updates BullMQ's tables. BullMQ takes a lock, so many processes may call this at once. */
export async function migratePostgresQueue(url: string): Promise<void> {
  const link = linkTo(url);
  const client = new (linkedClient(link, "migrate"))({ connectionTimeoutMillis: link.connectSeconds * 1000 });
  // The query under way fails with the same error.
  client.on("error", () => {});
  await client.connect().catch(explain);
  try {
    await runMigrations(client as unknown as PgPool);
  } finally {
    await client.end();
  }
}
