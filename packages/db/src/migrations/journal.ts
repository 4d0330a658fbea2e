import steps from "../../migrations/steps.json" with { type: "json" };
import type { Queryable } from "../connect.ts";
import type { FormatRequirement } from "../format.ts";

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
  const [journal] = await sql<[{ name: string | null }]>`select to_regclass('hookwell_private.migrations') as name`;
  if (!journal.name) return steps;
  const applied = await sql<{ step: string }[]>`select step from hookwell_private.migrations`;
  return steps.filter(({ id }) => !applied.some((row) => Number(row.step) === id));
}

/** How many steps this release cannot work without. */
export async function countMissingMigrations(sql: Queryable): Promise<number> {
  return (await findMissingSteps(sql)).filter((step) => !step.canWait).length;
}

export async function recordStep(sql: Queryable, { id }: MigrationStep): Promise<void> {
  await sql`insert into hookwell_private.migrations (step) values (${id})`;
}
