import { hostname } from "node:os";
import { closeDatabase, expectMountedIngest, openDatabase } from "@hookwell/db";

/**
 * A mounted ingest starts with its first delivery. This tells doctor to expect that, so that it does not report a
 * missing ingest meanwhile. A failure costs only that warning, so it is ignored.
 */
export async function announceMount(databaseUrl: string): Promise<void> {
  const sql = openDatabase(databaseUrl, { name: "announce", connections: 1, timeoutSeconds: 2 });
  await expectMountedIngest(sql, hostname()).catch(() => {});
  await closeDatabase(sql);
}
