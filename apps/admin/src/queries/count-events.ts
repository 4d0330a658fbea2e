// A count reads every matching row, while a page reads only its own. So a count has limits, and reports reaching one.
import { COUNT, e, fields, onlyRow, type Queryable, sqlState, withCustomPlan } from "@hookwell/db";
import { type EventFilter, matches } from "@hookwell/operations";

const MOST_COUNTED = 100_000;
const TIMEOUT_MS = 3000;
const QUERY_CANCELED = "57014";

export interface Total {
  count: number;
  /** If false, there are at least `count`. After a timeout that is 0, which must not be shown as a figure. */
  exact: boolean;
}

export async function countEvents(sql: Queryable, filter: EventFilter): Promise<Total> {
  const query = sql`
    select ${fields({ count: COUNT })} from (select from ${e} where ${matches(filter)} limit ${MOST_COUNTED + 1}) found`;
  try {
    const { count } = onlyRow(await withCustomPlan(sql, query, { timeoutMs: TIMEOUT_MS }));
    return { count: Math.min(count, MOST_COUNTED), exact: count <= MOST_COUNTED };
  } catch (error) {
    if (sqlState(error) !== QUERY_CANCELED) throw error;
    return { count: 0, exact: false };
  }
}
