// Every planner setting that Hookwell uses. Each lasts for one transaction, so nothing stays on a pooled connection.
//
// Our queue tables swing between empty and huge faster than Postgres updates its statistics. A plan that was cheap for
// the empty table can then read a whole backlog for every row. These settings leave the planner only plans that use
// indexes. They also turn JIT off, because ruling a plan out inflates the estimated cost, which would trigger it.
//
// For the same reason, statements with a kept plan join on `id = any (array[other.id])`. Postgres can use that only to
// look a row up. With a plain `=` it could also read the whole index, which looks free while the table is empty.

import type { Queryable } from "./connect.ts";
import { fragment } from "./sql/fragment.ts";
import type { Statement } from "./sql/queryable.ts";

/** A select list. It is enough for a dispatch, whose statements take many rows and are planned for their values. */
export const PREFER_INDEXES = fragment`
  set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true), set_config('jit', 'off', true)`;

/**
 * Goes before a statement that runs thousands of times a second. Planning it costs more than running it, so one plan
 * is kept, and that plan looks rows up one by one. With `waitForDisk: false` the commit does not wait for fsync. With
 * `avoidSorts`, rows are read from the index that has them in order, even if another index looks as cheap.
 */
export const keepIndexedPlan = (sql: Queryable, { waitForDisk = true, avoidSorts = false } = {}) => sql`
  select set_config('plan_cache_mode', 'force_generic_plan', true), ${PREFER_INDEXES},
    set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true),
    case when ${avoidSorts} then set_config('enable_sort', 'off', true) end,
    case when not ${waitForDisk} then set_config('synchronous_commit', 'off', true) end`;

/** A select-list item. Postgres ends the transaction, and frees its locks, if a frozen process leaves it idle this long. */
export const limitIdleTime = (ms = 10_000) =>
  fragment`set_config('idle_in_transaction_session_timeout', ${String(ms)}, true)`;

/** Runs a query with a plan made for its values. That matters if one source has ten events and another a million. */
export async function withCustomPlan<Rows>(
  sql: Queryable,
  query: Statement<Rows>,
  { timeoutMs }: { timeoutMs?: number } = {},
): Promise<Rows> {
  const [, rows] = await sql.batch([
    sql`
      select set_config('plan_cache_mode', 'force_custom_plan', true), set_config('jit', 'off', true),
        set_config('work_mem', '32MB', true), set_config('random_page_cost', '1.5', true)
        ${timeoutMs ? fragment`, set_config('statement_timeout', ${String(timeoutMs)}, true)` : fragment``}`,
    query,
  ]);
  return rows as Rows;
}
