import { processes } from "../../schema/processes.ts";
import { runs } from "../../schema/runs.ts";
import { isIn, NOW } from "../../sql/conditions.ts";
import type { Queryable } from "../../sql/queryable.ts";

/** Call this only if all workers are known to be dead. Their runs then do not wait for a lease to expire. */
export async function endAllLeases(sql: Queryable): Promise<void> {
  await sql.batch([
    sql.delete(processes).where(isIn(processes.role, "worker")),
    sql.update(runs).set({ dueAt: NOW }).where(isIn(runs.state, "running")),
  ]);
}
