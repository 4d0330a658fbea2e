// The "fence": the statement that marks runs as done inside the handler's transaction. It raises an error if a claim is
// lost, so that the following COMMIT never runs and the handler's writes cannot be applied twice. It is a database
// function (see the migration "run_functions"), so that it also works for a role with no rights on Hookwell's tables.
import type { Finished } from "./settle-runs.ts";

/** The SQLSTATE that `hookwell.finish_runs` raises when a claim is lost. */
export const CLAIM_LOST = "HW001";

/** How long a rollback may take after an attempt's timeout. */
export const ROLLBACK_DEADLINE_MS = 2000;

const HIGHEST_TIMEOUT_MS = 2 ** 31 - 1;

/** The limit after which Postgres frees a run's locks by itself, in case the worker's rollback never arrives. */
export const serverTimeoutMs = (timeoutMs: number) => Math.min(timeoutMs + ROLLBACK_DEADLINE_MS, HIGHEST_TIMEOUT_MS);

/**
 * The `application_name` of a run's open transaction, by which a worker ends it when the claim expires. Every role can
 * read that name, and the token is the right to finish the run, so the name holds only the token's first half.
 */
export const runSessionName = (token: string) => `hookwell-run-${token.slice(0, 18)}`;

/** The arguments of `hookwell.finish_runs`, as text. The runs share one claim token. */
export function fenceArguments(finished: readonly Finished[]): [token: string, ids: string, statuses: string] {
  const ids = `{${finished.map((run) => run.runId).join()}}`;
  // An object by run id. Built as text, because V8 stores objects with large integer keys slowly.
  const statuses = `{${finished.map((run) => `"${run.runId}":${JSON.stringify(run.status)}`).join()}}`;
  return [finished[0]?.token ?? "", ids, statuses];
}
