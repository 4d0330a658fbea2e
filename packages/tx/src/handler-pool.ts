import { type Database, openDatabase } from "@hookwell/db";
import { PgDialect } from "drizzle-orm/pg-core";
import { drizzle } from "drizzle-orm/postgres-js";
import { acceptPlainValues } from "./values.ts";

type Casing = "snake_case" | "camelCase" | undefined;

export interface HandlerPool {
  sql: Database;
  /** Drizzle on the pool, outside any run. */
  db: ReturnType<typeof drizzle<Record<string, never>>>;
  dialect: PgDialect;
}

/** Handlers get a pool of their own, because Drizzle changes how its client reads and writes dates and JSON. */
export function openHandlerPool(url: string, connections: number, casing: Casing): HandlerPool {
  const sql = openDatabase(url, { name: "handlers", connections, timeoutSeconds: 0 });
  const db = drizzle(sql.driver, { casing });
  acceptPlainValues(sql.driver);
  return { sql, db, dialect: new PgDialect({ casing }) };
}
