import { type Database, openDatabase } from "@hookwell/db";

/**
 * The connections that ingest, `sync`, alerts and drains share where there is no queue. Such a host may run many instances
 * of the app at once, and each has a pool of its own.
 */
export const openSharedPool = (databaseUrl: string): Database =>
  openDatabase(databaseUrl, { name: "shared", connections: 2, timeoutSeconds: 10, isCapped: true });
