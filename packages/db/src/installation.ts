import { hash } from "node:crypto";
import { SetupError } from "@hookwell/core";
import type { Queryable } from "./connect.ts";
import { FORMAT, type ProcessRole } from "./format.ts";

export interface Installation {
  /** It differs in a copy of the database, so that staging is not taken for the production that it was restored from. */
  id: string;
  sharesRedis: boolean;
}

export async function readInstallation(sql: Queryable): Promise<Installation> {
  const [row] = await sql<[Installation]>`
    select id || ' ' || (select oid from pg_database where datname = current_database()) as id,
      shares_redis as "sharesRedis"
    from hookwell_private.installation`;
  return { id: hash("sha256", row.id).slice(0, 12), sharesRedis: row.sharesRedis };
}

export async function recordSharedRedis(sql: Queryable): Promise<void> {
  await sql`update hookwell_private.installation set shares_redis = true`;
}

/** Throws a SetupError if a later release has changed the tables in a way that this process cannot work with. */
export async function checkFormat(sql: Queryable, role: ProcessRole): Promise<void> {
  const [{ oldest }] = await sql<[{ oldest: number }]>`
    select coalesce((oldest_formats ->> ${role}::text)::int, 0) as oldest from hookwell_private.installation`;
  if (oldest <= FORMAT) return;
  throw new SetupError(
    `A later release has migrated this database. It needs format ${oldest} or later, and this ${role} speaks ${FORMAT}. ` +
      "Deploy that release again.",
  );
}
