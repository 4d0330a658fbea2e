import { hash } from "node:crypto";
import { installation } from "./schema/definitions.ts";
import { fragment } from "./sql/fragment.ts";
import { pick } from "./sql/lists.ts";
import { onlyRow, type Queryable } from "./sql/queryable.ts";

/** The `id` differs in a copy of the database, so that staging is not taken for the production that it was restored from. */
export async function readInstallation(sql: Queryable) {
  const databaseOid = fragment<string>`(select oid::text from pg_database where datname = current_database())`;
  const row = onlyRow(await sql.select({ ...pick(installation, "id", "sharesRedis"), databaseOid }).from(installation));
  return { id: hash("sha256", `${row.id} ${row.databaseOid}`).slice(0, 12), sharesRedis: row.sharesRedis };
}

export async function recordSharedRedis(sql: Queryable): Promise<void> {
  await sql.update(installation).set({ sharesRedis: true });
}

/** It survives a restore from a backup, and differs between installations. */
export async function readInstallationSecret(sql: Queryable): Promise<string> {
  return onlyRow(await sql.select(pick(installation, "id")).from(installation)).id;
}
