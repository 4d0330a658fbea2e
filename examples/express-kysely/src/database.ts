import { type Generated, Kysely, PostgresDialect } from "kysely";
import { Pool } from "pg";

export interface Tables {
  verifications: { id: string; status: string | null };
  status_changes: { id: Generated<number>; verification_id: string; status: string | null };
}

// The pool is made on first use, so that a test can set DATABASE_URL after this file is imported.
const pool = async () =>
  new Pool({ connectionString: process.env.DATABASE_URL })
    // Without these listeners, pg ends the process when Postgres closes a connection.
    .on("error", () => {})
    .on("connect", (client) => client.on("error", () => {}));

export const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
