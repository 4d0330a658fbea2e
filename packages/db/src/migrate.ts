import { fileURLToPath } from "node:url";
import { SetupError } from "@hookwell/core";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { type Database, prepareIfDirect, type Queryable, sqlState } from "./connect.ts";

// "hookwell" in ASCII.
const MIGRATION_LOCK = "7525356009530420332";

const steps = readMigrationFiles({ migrationsFolder: fileURLToPath(new URL("../migrations", import.meta.url)) });

async function missingSteps(sql: Queryable) {
  const [journal] = await sql`select to_regclass('hookwell_private.migrations') as name`;
  if (!journal?.name) return steps;
  const applied = await sql<{ step: string }[]>`select step from hookwell_private.migrations`;
  return steps.filter((step) => !applied.some((row) => Number(row.step) === step.folderMillis));
}

export async function countMissingMigrations(sql: Queryable): Promise<number> {
  return (await missingSteps(sql)).length;
}

/** Gives the number of steps applied. Drizzle's own migrator takes no lock, and would share the user's journal. */
export function migrate(sql: Database): Promise<number> {
  return sql.begin("isolation level read committed", async (tx) => {
    await tx`select pg_advisory_xact_lock(${MIGRATION_LOCK}::bigint)`;
    const [server] = await tx`select current_setting('server_encoding') as encoding`;
    if (server?.encoding !== "UTF8") {
      throw new SetupError(`The database's encoding is ${server?.encoding}. Create one with ENCODING 'UTF8'.`);
    }
    const missing = await missingSteps(tx);
    for (const step of missing) {
      for (const statement of step.sql) await tx.unsafe(statement);
      await tx`insert into hookwell_private.migrations (step) values (${step.folderMillis})`;
    }
    return missing.length;
  });
}

const REMEDIES: Record<string, string> = {
  "28000": "Postgres refused the user in DATABASE_URL. Check the user and pg_hba.conf.",
  "28P01": "Postgres refused the password in DATABASE_URL. Correct it.",
  "3D000": "The database in DATABASE_URL does not exist. Create it, then run `hookwell migrate`.",
  "42501": "The user in DATABASE_URL lacks a privilege. Make it the database's owner, as for `hookwell migrate`.",
};

/** The SetupError behind a database error that no waiting will cure, or else the error itself. */
export function explainDatabaseError(error: unknown): unknown {
  const remedy = REMEDIES[sqlState(error) ?? ""];
  return remedy ? new SetupError(remedy) : error;
}

/** Readies a pool for use. Throws a SetupError where the operator must act, and any other error where it may pass. */
export async function checkDatabase(sql: Database): Promise<void> {
  try {
    await prepareIfDirect(sql);
    if ((await countMissingMigrations(sql)) > 0) {
      throw new SetupError("The database lacks tables that this version needs. Run `hookwell migrate` first.");
    }
  } catch (error) {
    throw explainDatabaseError(error);
  }
}
