import type { Queryable } from "@hookwell/db";

export interface ServerFacts {
  version: string;
  now: Date;
  /** The durability settings that are turned off. */
  unsafeSettings: string[];
}

/** Needs none of our tables. */
export async function readServerFacts(sql: Queryable): Promise<ServerFacts> {
  const [row] = await sql<[ServerFacts]>`
    select split_part(current_setting('server_version'), ' ', 1) as version, clock_timestamp() as now,
      array(
        select name from unnest(array['fsync', 'synchronous_commit', 'full_page_writes']) as name
        where current_setting(name) = 'off'
      ) as "unsafeSettings"`;
  return row;
}
