import { getTableConfig } from "drizzle-orm/pg-core";
import steps from "../../migrations/steps.json" with { type: "json" };
import { type Database, type Queryable, sqlState } from "../connect.ts";
import type { FormatRequirement } from "../format.ts";
import { migrations } from "../schema/migrations.ts";
import { insertSelect } from "../sql/lists.ts";

export interface MigrationStep {
  /** The time at which the step's file was generated, plus the step's position in that file. */
  id: number;
  name: string;
  statements: string[];
  /** Set if some running processes cannot survive the step. */
  requires?: FormatRequirement;
  /** Set if the step only removes something, so that this release also works before it. */
  canWait?: boolean;
}

export async function findMissingSteps(sql: Queryable): Promise<MigrationStep[]> {
  const { schema, name } = getTableConfig(migrations);
  const [{ found }] = await sql<[{ found: boolean }]>`select to_regclass(${`${schema}.${name}`}) is not null as found`;
  return found ? readMissingSteps(sql) : steps;
}

async function readMissingSteps(sql: Queryable): Promise<MigrationStep[]> {
  const applied = await sql.select({ step: migrations.step }).from(migrations);
  return steps.filter(({ id }) => !applied.some((row) => Number(row.step) === id));
}

const NO_SUCH_TABLE = "42P01";

/** How many steps this release cannot work without. Every process asks as it starts, so this takes one round trip. */
export async function countMissingMigrations(sql: Database): Promise<number> {
  const missing = await readMissingSteps(sql).catch((error) =>
    sqlState(error) === NO_SUCH_TABLE ? steps : Promise.reject(error),
  );
  return (missing as MigrationStep[]).filter((step) => !step.canWait).length;
}

export async function recordStep(sql: Queryable, { id }: MigrationStep): Promise<void> {
  // The builder would name every column of today's schema, and this runs on a database of any earlier format.
  await sql`${insertSelect(migrations, { step: String(id) })}`;
}
