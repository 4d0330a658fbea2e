import { fields, fragment, keyedHash, onlyRow, type Queryable } from "@hookwell/db";

/** A branch of a database has its installation and even its oid, so the server's start time tells the two apart. */
export async function nameDatabase(sql: Queryable): Promise<string> {
  const name = keyedHash(
    "database",
    fragment`current_database()`,
    fragment`extract(epoch from pg_postmaster_start_time())`,
  );
  return onlyRow(await sql`select ${fields({ name })}`).name;
}
