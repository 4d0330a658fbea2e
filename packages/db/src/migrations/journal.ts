import steps from "../../migrations/steps.json" with { type: "json" };
import type { Queryable } from "../connect.ts";

export interface MigrationStep {
  /** The time at which the step's file was generated, plus the step's position in that file. */
  id: number;
  name: string;
  statements: string[];
}

export async function findMissingSteps(sql: Queryable): Promise<MigrationStep[]> {
  const [journal] = await sql<[{ name: string | null }]>`select to_regclass('hookwell_private.migrations') as name`;
  if (!journal.name) return steps;
  // The upgrade gate recognises workers of version 0.1 by their text of this query, which has no cast.
  const applied = await sql<{ step: string }[]>`select step::text from hookwell_private.migrations`;
  return steps.filter(({ id }) => !applied.some((row) => Number(row.step) === id));
}

export async function countMissingMigrations(sql: Queryable): Promise<number> {
  return (await findMissingSteps(sql)).length;
}

export async function recordStep(sql: Queryable, { id }: MigrationStep): Promise<void> {
  await sql`insert into hookwell_private.migrations (step) values (${id})`;
}
