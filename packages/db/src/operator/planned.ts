import type postgres from "postgres";
import type { Queryable } from "../connect.ts";

/**
 * Runs a query whose best plan depends on its values: one source may have ten events and the next a million. The
 * settings end with the transaction, so nothing stays on a pooled connection.
 */
export async function planned<Rows extends readonly object[]>(
  sql: Queryable,
  query: postgres.PendingQuery<Rows>,
): Promise<Rows> {
  const [, rows] = await sql.batch([
    sql`
      select set_config('plan_cache_mode', 'force_custom_plan', true), set_config('jit', 'off', true),
        set_config('work_mem', '32MB', true), set_config('random_page_cost', '1.5', true)`,
    query,
  ]);
  return rows as Rows;
}
