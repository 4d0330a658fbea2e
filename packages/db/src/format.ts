// The format version says what a process expects of the tables. Each process records its own while it runs. A
// migration step that some processes cannot survive names their role and the oldest format that can.

import { SetupError } from "@hookwell/core";
import { eq, gt, lt } from "drizzle-orm";
import { installation } from "./schema/definitions.ts";
import { type ProcessRole, processes } from "./schema/processes.ts";
import { allOf, jsonb } from "./sql/conditions.ts";
import { fragment } from "./sql/fragment.ts";
import { onlyRow, type Queryable } from "./sql/queryable.ts";

/** Raise it in the first migration of a release that processes of the release before cannot survive. */
export const FORMAT = 3;

/** The processes of `role` must speak `format` or a later one. */
export interface FormatRequirement {
  role: string;
  format: number;
}

/** The hosts of the live processes that do not meet the requirement. */
export async function findOutdatedHosts(sql: Queryable, { role, format }: FormatRequirement): Promise<string[]> {
  const isLive = gt(processes.expiresAt, fragment`clock_timestamp()`);
  const rows = await sql
    .selectDistinct({ host: processes.host })
    .from(processes)
    .where(allOf(eq(processes.role, role as ProcessRole), lt(processes.format, format), isLive))
    .orderBy(processes.host);
  return rows.map((row) => row.host);
}

/** From now on, a process that does not meet the requirement refuses to start. */
export async function recordRequirement(sql: Queryable, { role, format }: FormatRequirement): Promise<void> {
  const oldestFormats = fragment`${installation.oldestFormats} || ${jsonb({ [role]: format })}`;
  await sql.update(installation).set({ oldestFormats });
}

/** For a process that has been idle, and so may have missed a migration. If it is true, `checkFormat` throws. */
export const isOutdated = (role: ProcessRole) =>
  fragment<boolean>`exists (select from ${installation} where (${installation.oldestFormats} ->> ${role}::text)::int > ${FORMAT})`;

/** Throws a SetupError if a later release has changed the tables in a way that this process cannot work with. */
export async function checkFormat(sql: Queryable, role: ProcessRole): Promise<void> {
  const { formats } = onlyRow(await sql.select({ formats: installation.oldestFormats }).from(installation));
  const oldest = formats[role] ?? 0;
  if (oldest <= FORMAT) return;
  throw new SetupError(
    `A later release has migrated this database. It needs format ${oldest} or later, and this ${role} speaks ${FORMAT}. ` +
      "Deploy that release again.",
  );
}
