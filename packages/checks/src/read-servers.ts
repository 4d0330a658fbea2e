import { fields, fragment, onlyRow, type Queryable, type RowOf } from "@hookwell/db";

const FACTS = {
  version: fragment<string>`split_part(current_setting('server_version'), ' ', 1)`,
  now: fragment<Date>`clock_timestamp()`,
  /** The durability settings that are turned off. */
  unsafeSettings: fragment<string[]>`array(
    select setting from unnest(array['fsync', 'synchronous_commit', 'full_page_writes']) as setting
    where current_setting(setting) = 'off'
  )`,
};

export type ServerFacts = RowOf<typeof FACTS>;

/** Needs none of our tables. */
export async function readServerFacts(sql: Queryable): Promise<ServerFacts> {
  return onlyRow(await sql`select ${fields(FACTS)}`);
}
