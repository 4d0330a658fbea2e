// The statements that a transaction in Hookwell's own database may need just before its commit.
import type { SendStatement } from "@hookwell/core";
import type { Claim } from "@hookwell/db";
import { hasCode } from "./client-errors.ts";

const CLAIM_LOST = "23505";

/** Whether these runs, which share a token, are still running under it. If not, the transaction can only roll back. */
export async function confirmClaim(send: SendStatement, runs: readonly [Claim, ...Claim[]]): Promise<boolean> {
  try {
    await send(`select hookwell.confirm_claim('${runs[0].token}', '{${runs.map(({ runId }) => runId).join()}}')::text`);
    return true;
  } catch (error) {
    if (hasCode(error, CLAIM_LOST)) return false;
    throw error;
  }
}

/** Stages an attempt's tasks in its own transaction. `encoded` must come from `encodeTasks`. */
export const sendTasks = async (send: SendStatement, encoded: string) =>
  send(`select hookwell.stage_tasks('${encoded}')::text`);
