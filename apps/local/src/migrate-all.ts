import { closeDatabase, explainDatabaseError, migrate, openDatabase } from "@hookwell/db";
import { migratePostgresQueue, type QueueSettings } from "@hookwell/queue";

/** Hookwell's tables, and BullMQ's where it keeps its jobs in Postgres. Gives the number of our steps applied. */
export async function migrateAll(databaseUrl: string, backend: QueueSettings["backend"] | undefined): Promise<number> {
  const sql = openDatabase(databaseUrl, { name: "migrate", connections: 1, timeoutSeconds: 0 });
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
