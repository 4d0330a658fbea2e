import { closeDatabase, explainDatabaseError, migrate, openDatabase } from "@hookwell/db";
import { migratePostgresQueue, type QueueSettings } from "@hookwell/queue";

/** Migrates Hookwell's tables, and BullMQ's if the queue is in Postgres. Returns how many of our migrations ran. */
export async function migrateAll(databaseUrl: string, backend: QueueSettings["backend"] | undefined): Promise<number> {
  const sql = openDatabase(databaseUrl, { name: "migrate", connections: 2, timeoutSeconds: 0 });
  try {
    const applied = await migrate(sql);
    if (backend === "postgres") await migratePostgresQueue(databaseUrl);
    return applied;
  } catch (error) {
    throw explainDatabaseError(error);
  } finally {
    await closeDatabase(sql);
  }
}
