import type { Queryable } from "../connect.ts";

/**
 * Goes ahead of a hot statement in its batch. Planning that costs more than running it, so one plan is kept. It must not
 * be a scan made for small tables, which a burst would outgrow long before Postgres looked at them again.
 */
export const keepIndexedPlan = (sql: Queryable) => sql`
  select set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true),
    set_config('jit', 'off', true)`;
