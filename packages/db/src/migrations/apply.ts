// Migrations run while processes are serving. The risk is a lock: a statement that waits for a table makes
// every later query on that table wait too, and ingest would answer 503. So a step waits only briefly and tries again,
// and indexes are built concurrently. Each step is recorded separately, so an interrupted migration resumes.
//
// A step locks at most one existing table. If it held one table while it waited for another, a busy worker that needs
// the two in the opposite order would block it on every try.
import { setTimeout as sleep } from "node:timers/promises";
import { SetupError } from "@hookwell/core";
import { type Database, type Queryable, retryingConflicts, sqlState } from "../connect.ts";
import { findOutdatedHosts, recordRequirement } from "../format.ts";
import { findMissingSteps, type MigrationStep, recordStep } from "./journal.ts";
import { explainMissingRights } from "./rights.ts";
import { LIFT_TIMEOUTS, runWithoutTimeouts } from "./timeouts.ts";

export { explainMissingRights, LIFT_TIMEOUTS };

// "hookwell" in ASCII.
const MIGRATION_LOCK = "7525356009530420332";

/** Short, because other queries wait while a step waits for its lock. Postgres would look for a deadlock after 1 s. */
const LOCK_TIMEOUT_MS = 150;
const RETRY_MS = 300;
const GIVE_UP_MS = 300_000;

const LOCK_NOT_AVAILABLE = "55P03";
const DEADLOCK = "40P01";

const CREATED_SCHEMA = /^CREATE SCHEMA "(\w+)";$/m;
const CREATED_INDEX = /^CREATE (?:UNIQUE )?INDEX CONCURRENTLY "(\w+)"/m;

/** Rolls back a step that a live process would not survive. */
class OutdatedProcessError extends SetupError {}

export interface MigrateOptions {
  /** Set it if every process is known to be dead, so that the row of one that was killed refuses no step. */
  nothingRuns?: boolean;
}

/** This follows the step's statements, whose locks keep another such process from registering before the commit. */
async function refuseOutdatedProcesses(tx: Queryable, { name, requires }: MigrationStep, options: MigrateOptions) {
  if (!requires) return;
  const hosts = options.nothingRuns ? [] : await findOutdatedHosts(tx, requires);
  if (hosts.length === 0) return recordRequirement(tx, requires);
  const { role, format } = requires;
  throw new OutdatedProcessError(
    `Migration ${name} would break the ${role} on ${hosts.join(", ")}, which speaks a format before ${format}. ` +
      `Stop that ${role}, and run \`hookwell migrate\` again. One that was killed counts as live for up to leaseMs.`,
  );
}

async function applyInTransaction(tx: Queryable, step: MigrationStep, options: MigrateOptions): Promise<void> {
  await tx.unsafe(`${LIFT_TIMEOUTS}; set local lock_timeout = ${LOCK_TIMEOUT_MS}`).simple();
  for (const statement of step.statements) {
    // An administrator may have created the schema, because our role is not allowed to.
    const schema = CREATED_SCHEMA.exec(statement)?.[1];
    if (schema && (await tx`select from pg_namespace where nspname = ${schema}`).length > 0) continue;
    await tx.unsafe(statement);
  }
  await refuseOutdatedProcesses(tx, step, options);
  await recordStep(tx, step);
}

async function applyWhenTablesAreFree(sql: Database, step: MigrationStep, options: MigrateOptions): Promise<void> {
  for (const deadline = performance.now() + GIVE_UP_MS; performance.now() < deadline; await sleep(RETRY_MS)) {
    try {
      return await sql.transaction((tx) => applyInTransaction(tx, step, options));
    } catch (error) {
      if (sqlState(error) !== LOCK_NOT_AVAILABLE && sqlState(error) !== DEADLOCK) throw error;
    }
  }
  throw new SetupError(
    `Migration ${step.name} could not lock its tables for ${GIVE_UP_MS / 60_000} minutes. Look in pg_stat_activity ` +
      "for a long transaction, such as a backup. Run `hookwell migrate` again when it has ended.",
  );
}

/** These statements block no reads or writes while they wait, so they need no lock timeout. */
async function applyConcurrently(sql: Database, statement: string): Promise<void> {
  const index = CREATED_INDEX.exec(statement)?.[1];
  if (index) {
    const name = `hookwell_private.${index}`;
    const [built] = await sql<{ valid: boolean }[]>`
      select indisvalid as valid from pg_index where indexrelid = to_regclass(${name})`;
    if (built?.valid) return;
    // An interrupted build leaves an index that cannot be used.
    if (built) await runWithoutTimeouts(sql, `drop index concurrently ${name}`);
  }
  await runWithoutTimeouts(sql, statement);
}

async function applyStep(sql: Database, step: MigrationStep, options: MigrateOptions): Promise<void> {
  const isConcurrent = step.statements.some((statement) => statement.includes(" INDEX CONCURRENTLY "));
  if (!isConcurrent) return applyWhenTablesAreFree(sql, step, options);
  for (const statement of step.statements) await retryingConflicts(() => applyConcurrently(sql, statement));
  await recordStep(sql, step);
}

/** A handler's transaction may belong to any role. A restore without privileges loses these grants, so they are repeated. */
async function grantToHandlers(sql: Queryable): Promise<void> {
  await sql`grant usage on schema hookwell to public`;
  await sql`grant execute on function hookwell.write_receipts, hookwell.confirm_claim, hookwell.stage_tasks to public`;
}

export interface Migrated {
  applied: number;
  /** Why steps that can wait were left for a later run. */
  postponed: string[];
}

async function applyMissingSteps(sql: Database, options: MigrateOptions): Promise<Migrated> {
  const result: Migrated = { applied: 0, postponed: [] };
  for (const step of await findMissingSteps(sql)) {
    try {
      await applyStep(sql, step, options);
      result.applied++;
    } catch (error) {
      if (!(step.canWait && error instanceof OutdatedProcessError)) throw error;
      result.postponed.push(error.message);
    }
  }
  await grantToHandlers(sql);
  return result;
}

/**
 * The lock lasts as long as a transaction, so that it also works through a pooler. An index build waits for the end of
 * every transaction that it has seen with a snapshot. So the holder keeps no snapshot, by using the simple protocol, and
 * the others end their transactions before they wait.
 */
function migrateIfFree(sql: Database, options: MigrateOptions): Promise<Migrated | undefined> {
  return sql.transaction(async (lock) => {
    await lock.unsafe(LIFT_TIMEOUTS).simple();
    const tryLock = lock.unsafe<[{ held: boolean }]>(`select pg_try_advisory_xact_lock(${MIGRATION_LOCK}) as held`);
    return (await tryLock.simple())[0].held ? applyMissingSteps(sql, options) : undefined;
  });
}

/**
 * Applies the missing steps. `sql` needs two connections. Drizzle's own migrator takes no lock, and would share the
 * user's journal.
 */
export async function migrate(sql: Database, options: MigrateOptions = {}): Promise<Migrated> {
  const [{ encoding }] = await sql<[{ encoding: string }]>`select current_setting('server_encoding') as encoding`;
  if (encoding !== "UTF8")
    throw new SetupError(`The database's encoding is ${encoding}. Create one with ENCODING 'UTF8'.`);
  for (; ; await sleep(RETRY_MS)) {
    const result = await migrateIfFree(sql, options).catch(async (error) => {
      throw await explainMissingRights(error, ["hookwell", "hookwell_private"], (text) => sql.unsafe(text));
    });
    if (result) return result;
  }
}
