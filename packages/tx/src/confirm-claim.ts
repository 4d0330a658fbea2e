import type { SendStatement } from "@hookwell/core";
import type { Claim } from "@hookwell/db";
import { hasCode, UNIQUE_VIOLATION } from "./client-errors.ts";

/**
 * Whether these runs, which share a token, are still running under it. If not, the transaction can only roll back. `also`
 * is an expression to evaluate in the same statement.
 */
export async function confirmClaim(
  send: SendStatement,
  runs: readonly [Claim, ...Claim[]],
  also?: string,
): Promise<boolean> {
  const confirm = `hookwell.confirm_claim('${runs[0].token}', '{${runs.map(({ runId }) => runId).join()}}')::text`;
  try {
    await send(also ? `select ${confirm}, ${also}` : `select ${confirm}`);
    return true;
  } catch (error) {
    if (hasCode(error, UNIQUE_VIOLATION)) return false;
    throw error;
  }
}
