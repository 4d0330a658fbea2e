import { type Database, type Link, linkTo, openDatabase } from "@hookwell/db";
import { PgDialect } from "drizzle-orm/pg-core";
import { drizzle } from "drizzle-orm/postgres-js";
import { acceptPlainValues } from "./values.ts";

type Casing = "snake_case" | "camelCase" | undefined;

export interface HandlerPool {
  sql: Database;
  link: Link;
  /** Drizzle on the pool, outside any run. */
  db: ReturnType<typeof drizzle<Record<string, never>>>;
  dialect: PgDialect;
  /** The idle limit that its direct connections log in with. An attempt that needs the same one sets none. */
  idleMs: number | undefined;
}

/** Handlers get a pool of their own, because Drizzle changes how its client reads and writes dates and JSON. */
export function openHandlerPool(
  url: string,
  connections: number,
  casing: Casing,
  { idleMs, isCapped }: { idleMs?: number; isCapped?: boolean } = {},
): HandlerPool {
  const directSettings = idleMs ? { idle_in_transaction_session_timeout: String(idleMs) } : undefined;
  const sql = openDatabase(url, { name: "handlers", connections, timeoutSeconds: 0, directSettings, isCapped });
  const db = drizzle(sql.driver, { casing });
  acceptPlainValues(sql.driver);
  return { sql, link: linkTo(url), db, dialect: new PgDialect({ casing }), idleMs };
}
