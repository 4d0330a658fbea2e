import { randomInt } from "node:crypto";
import { type AppDatabase, type DatabaseAdapter, type SendStatement, SetupError } from "@hookwell/core";
import type { Database } from "@hookwell/db";
import { hasSqlState } from "./client-errors.ts";

const CHECK_TIMEOUT_MS = 10_000;

/** Connection failures that need an operator's action, by SQLSTATE. */
const REFUSALS = {
  "28000": "Postgres refused its user. Check the user and pg_hba.conf.",
  "28P01": "Postgres refused its password. Correct it.",
  "3D000": "The database that it names does not exist. Point it at the same database as DATABASE_URL.",
};

interface LockSeen {
  free: boolean;
  database: string;
}

/**
 * Checks that the app's client reaches Hookwell's database, because a run can only commit with writes that are there.
 * Names and contents cannot tell a database from its copy or its standby. An advisory lock can: the client takes one,
 * and Hookwell's own connection must find it taken. That also proves that `query` runs inside the transaction.
 */
export async function checkAppDatabase(
  sql: Database,
  database: AppDatabase,
  handler: string,
): Promise<{ refusesLateQueries: boolean }> {
  const lock = String(randomInt(2 ** 47));
  let seen: LockSeen | undefined;
  let sendLate: SendStatement | undefined;

  async function lockAndLook(_: unknown, send: SendStatement): Promise<void> {
    sendLate = send;
    await send("select pg_advisory_xact_lock($1::bigint)", [lock]);
    [seen] = await sql<LockSeen[]>`
      select pg_try_advisory_xact_lock(${lock}::bigint) as free, current_database() as database`;
  }

  await (database as DatabaseAdapter).transact(lockAndLook, { timeoutMs: CHECK_TIMEOUT_MS }).catch((error) => {
    const refusal = !sendLate && Object.entries(REFUSALS).find(([state]) => hasSqlState(error, state));
    throw refusal ? new SetupError(`Handler "${handler}": its database client cannot connect. ${refusal[1]}`) : error;
  });
  if (!seen) {
    throw new SetupError(`Handler "${handler}": the transaction function of its database must await its callback.`);
  }
  if (seen.free) {
    throw new SetupError(
      `Handler "${handler}": its database client does not reach Hookwell's database ("${seen.database}"), so its writes ` +
        "could not commit together with its runs. Point the client at the same database as DATABASE_URL. " +
        "It may use a different role. If it already points there, check that the `query` function in defineDatabase " +
        "uses the tx that it is given.",
    );
  }
  try {
    await sendLate?.("select 1", []);
    return { refusesLateQueries: false };
  } catch {
    return { refusesLateQueries: true };
  }
}
