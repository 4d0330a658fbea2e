// The ways in which an attempt ends. Each change names the claim's token. Only a running run has one, so no row matches
// once the claim has been lost.

import type postgres from "postgres";
import type { Database, Queryable } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";
import { encodeError } from "../content/codec.ts";
import type { Keyring } from "../content/keyring.ts";

export interface Claim {
  runId: string;
  /** Never reused. Every later change to the run must present it. The runs of one batch share a token. */
  token: string;
}

export interface Finished extends Claim {
  /** For `onLatest`: the status that the handler was given. */
  status: string | null;
}

export interface Failed extends Claim {
  error: string;
  /** Undefined for a run that is now dead. */
  retryInMs: number | undefined;
  countsAsAttempt: boolean;
  /** Whether the attempt crashed its process. If it did not, the run leaves crash isolation. */
  crashed: boolean;
}

/** The last 20 failures of run `r`, with the attempt that is ending. */
export function withFailure(sql: Queryable, error: postgres.Fragment) {
  return sql`
    case when jsonb_array_length(r.failures) >= 20 then r.failures - 0 else coalesce(r.failures, '[]') end
      || jsonb_build_object('attempt', r.attempts, 'at', now(), 'error', ${error})`;
}

const idsOf = (claims: readonly Claim[]) => claims.map((claim) => claim.runId);
const tokensOf = (claims: readonly Claim[]) => claims.map((claim) => claim.token);

/** Runs the statement, and returns for each claim whether it was still valid. */
async function change(
  sql: Database,
  claims: readonly Claim[],
  statement: postgres.PendingQuery<Claim[]>,
): Promise<boolean[]> {
  const [, rows] = await sql.batch([keepIndexedPlan(sql), statement]);
  const held = new Set(rows.map(({ runId, token }) => runId + token));
  return claims.map(({ runId, token }) => held.has(runId + token));
}

/** Marks runs that never opened `tx` as done, in one commit. */
export function finishRuns(sql: Database, finished: readonly Finished[]): Promise<boolean[]> {
  const statuses = finished.map((run) => run.status);
  const statement = sql<Claim[]>`
    with done as (
      update hookwell_private.runs r set state = 'done', claim = null, error = null, ended_at = now()
      from unnest(${idsOf(finished)}::bigint[], ${tokensOf(finished)}::uuid[], ${statuses}::text[]) as f (id, token, status)
      where r.id = any (array[f.id]) and r.claim = f.token
      returning f.id, f.token, f.status, r.entity_ref, r.handler
    ), noted as (
      insert into hookwell_private.committed_statuses (entity_ref, handler, status)
      select entity_ref, handler, status from done where entity_ref is not null
      on conflict (entity_ref, handler) do update set status = excluded.status
    )
    select id as "runId", token from done`;
  return change(sql, finished, statement);
}

/** Ends attempts in failure. Each run is tried again after its delay, or is dead. */
export async function failRuns(sql: Database, keyring: Keyring, failed: readonly Failed[]): Promise<boolean[]> {
  const cipher = keyring.current;
  const keyId = cipher?.id ?? 0;
  const errors = failed.map((run) => encodeError(cipher, run.runId, run.error));
  const statement = sql<Claim[]>`
    update hookwell_private.runs r set
      state = case when f.retry_in_ms is null then 'dead' else 'pending' end,
      ended_at = case when f.retry_in_ms is null then now() end,
      due_at = now() + coalesce(f.retry_in_ms, 0) * interval '1 millisecond',
      claim = null,
      error = f.error,
      error_key = case when r.failures is null or r.error_key = ${keyId}::int then ${keyId}::int else -1 end,
      failures = case when f.counts then ${withFailure(sql, sql`f.error`)} else r.failures end,
      attempts = r.attempts - (not f.counts)::int,
      lost_claims = f.crashed::int
    from unnest(
      ${idsOf(failed)}::bigint[], ${tokensOf(failed)}::uuid[], ${errors}::text[],
      ${failed.map((run) => run.retryInMs ?? null)}::float8[], ${failed.map((run) => run.countsAsAttempt)}::bool[],
      ${failed.map((run) => run.crashed)}::bool[]
    ) as f (id, token, error, retry_in_ms, counts, crashed)
    where r.id = any (array[f.id]) and r.claim = f.token
    returning f.id as "runId", f.token`;
  return change(sql, failed, statement);
}

/** Makes runs pending again without counting the attempt, as a worker does when it must stop. */
export function handBackRuns(sql: Database, claims: readonly Claim[]): Promise<boolean[]> {
  const statement = sql<Claim[]>`
    update hookwell_private.runs r set state = 'pending', claim = null, attempts = attempts - 1, due_at = now()
    from unnest(${idsOf(claims)}::bigint[], ${tokensOf(claims)}::uuid[]) as f (id, token)
    where r.id = any (array[f.id]) and r.claim = f.token
    returning f.id as "runId", f.token`;
  return change(sql, claims, statement);
}
