import { codedError, SetupError } from "@hookwell/core";
import { type Database, diskWasJustFull, prepareIfDirect, sqlState } from "./connect.ts";
import { countMissingMigrations } from "./migrations/journal.ts";
import { storeNothing } from "./store/events/store-deliveries.ts";

const REMEDIES: Record<string, string> = {
  "28000": "Postgres refused the user in DATABASE_URL. Check the user and pg_hba.conf.",
  "28P01": "Postgres refused the password in DATABASE_URL. Correct it.",
  "3D000": "The database in DATABASE_URL does not exist. Create it, then run `hookwell migrate`.",
  "42501": "The user in DATABASE_URL lacks a privilege. Make it the database's owner, as for `hookwell migrate`.",
};

/** Returns a SetupError if the database error needs an operator's action, and otherwise the error itself. */
export function explainDatabaseError(error: unknown): unknown {
  const remedy = REMEDIES[sqlState(error) ?? ""];
  return remedy ? new SetupError(remedy, { cause: error }) : error;
}

/** Prepares a pool for use. Throws a SetupError if the operator must act. Any other error may be temporary. */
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

/** Throws unless an event could be stored now. A full disk is known only from this process's recent writes. */
export async function checkCanStore(sql: Database): Promise<void> {
  await checkDatabase(sql);
  await storeNothing(sql).catch((error) => {
    throw explainDatabaseError(error);
  });
  if (diskWasJustFull(sql)) throw codedError("53100", "Postgres's disk is full.");
}

/** The isolation level of statements that name none. Only behind a pooler can it differ from `read committed`. */
export async function readDefaultIsolation(sql: Database): Promise<string> {
  const [row] = await sql<[{ level: string }]>`select current_setting('default_transaction_isolation') as level`;
  return row.level;
}
