import type { SendStatement } from "@hookwell/core";
import type { Claim } from "@hookwell/db";
import { hasCode } from "./client-errors.ts";

export const CLAIM_LOST = "23505";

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
