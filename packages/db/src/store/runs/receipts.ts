// The receipts of handlers that write to Hookwell's own database. A receipt is the first write of the handler's
// transaction, so it exists if and only if that transaction committed, and only one attempt of a run can insert it.
import type { RunId } from "@hookwell/core";
import type { Database } from "../../connect.ts";
import { receipts } from "../../schema/runs.ts";
import { isAnyOf } from "../../sql/conditions.ts";
import { literal } from "../../sql/fragment.ts";
import { arrayOf, fields, insertSelect } from "../../sql/lists.ts";

/** An insert waits for a transaction that has the same receipt open, which a read would not. It throws after a second. */
export function findReceipts(sql: Database, runIds: readonly RunId[]): Promise<Set<RunId>> {
  return sql.transaction(async (tx) => {
    const [, inserted] = await tx.batch([
      tx`select set_config('lock_timeout', '1s', true), set_config('idle_in_transaction_session_timeout', '2s', true)`,
      tx`
        ${insertSelect(receipts, { runId: literal("run") })} from unnest(${arrayOf(receipts.runId, runIds)}) as run order by 1
        on conflict do nothing returning ${fields({ runId: receipts.runId })}`,
    ]);
    const missing = new Set(inserted.map(({ runId }) => runId));
    await tx.delete(receipts).where(isAnyOf(receipts.runId, [...missing]));
    return new Set(runIds.filter((runId) => !missing.has(runId)));
  });
}
