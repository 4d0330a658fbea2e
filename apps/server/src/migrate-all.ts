import {
  closeDatabase,
  explainDatabaseError,
  type Migrated,
  type MigrateOptions,
  migrate,
  openDatabase,
} from "@hookwell/db";
import type { QueueSettings } from "@hookwell/queue";

/** Migrates Hookwell's tables, and BullMQ's if the queue is in Postgres. */
export async function migrateAll(
  databaseUrl: string,
  backend: QueueSettings["backend"] | undefined,
  options?: MigrateOptions,
): Promise<Migrated> {
  const sql = openDatabase(databaseUrl, { name: "migrate", connections: 2, timeoutSeconds: 0 });
  try {
    const migrated = await migrate(sql, options);
    if (backend === "postgres") await (await import("@hookwell/queue")).migratePostgresQueue(databaseUrl);
    return migrated;
  } catch (error) {
    throw explainDatabaseError(error);
  } finally {
    await closeDatabase(sql);
  }
}
