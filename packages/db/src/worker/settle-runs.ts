import type { Database, Queryable } from "../connect.ts";
import type { Claim } from "./claim-runs.ts";
import { keepIndexedPlan } from "./kept-plan.ts";

// Each change here names the claim. Only a running run has one, so no row matches once it has been lost.

export interface Finished extends Claim {
  /** For `onLatest`: the status that the handler was given. */
  status: string | null;
}

/** Adds the attempt that is ending to the run's last 20 failures. */
export function withFailure(sql: Queryable, error: string) {
  return sql`
    case when jsonb_array_length(failures) >= 20 then failures - 0 else coalesce(failures, '[]') end
      || jsonb_build_object('attempt', attempts, 'at', now(), 'error', ${error}::text)`;
}

/** Marks a run done, and raises an error where the claim is lost, so that a COMMIT sent behind it never runs. */
export function finishRunOrRaise(tx: Queryable, { runId, token, status }: Finished) {
  return tx`
    with done as (
      update hookwell_private.runs set state = 'done', claim = null, error = null, ended_at = clock_timestamp()
      where id = ${runId} and claim = ${token}
      returning entity_ref, handler
    ), noted as (
      insert into hookwell_private.committed_statuses (entity_ref, handler, status)
      select entity_ref, handler, ${status} from done where entity_ref is not null
      on conflict (entity_ref, handler) do update set status = excluded.status
    )
    select 1 / count(*) as claim_held from done`;
}

/** Marks runs that never opened `tx` as done, in one commit. Says for each whether its claim still held. */
export async function finishRuns(sql: Database, finished: readonly Finished[]): Promise<boolean[]> {
  const ids = finished.map((run) => run.runId);
  const finish = sql`
    with done as (
      update hookwell_private.runs r set state = 'done', claim = null, error = null, ended_at = now()
      from unnest(
        ${ids}::bigint[], ${finished.map((run) => run.token)}::uuid[], ${finished.map((run) => run.status)}::text[]
      ) as f (id, token, status)
      where r.id = any (${ids}::bigint[]) and r.id = f.id and r.claim = f.token
      returning f.token, f.status, r.entity_ref, r.handler
    ), noted as (
      insert into hookwell_private.committed_statuses (entity_ref, handler, status)
      select entity_ref, handler, status from done where entity_ref is not null
      on conflict (entity_ref, handler) do update set status = excluded.status
    )
    select token from done`;
  const [, rows] = await sql.batch([keepIndexedPlan(sql), finish]);
  const held = new Set(rows.map((row) => row.token));
  return finished.map((run) => held.has(run.token));
}

/** Ends an attempt in failure: the run is tried again after `retryInMs`, or is dead without it. */
export async function failAttempt(
  sql: Database,
  { runId, token }: Claim,
  { error, retryInMs }: { error: string; retryInMs: number | undefined },
): Promise<boolean> {
  const dead = retryInMs === undefined;
  const result = await sql`
    update hookwell_private.runs
    set state = ${dead ? "dead" : "pending"}, claim = null, error = ${error}, failures = ${withFailure(sql, error)},
      due_at = now() + ${retryInMs ?? 0}::float8 * interval '1 millisecond',
      ended_at = case when ${dead} then now() end
    where id = ${runId} and claim = ${token}`;
  return result.count === 1;
}

/** Gives a run back with its attempt, as a worker does when it must stop. */
export async function handBackRun(sql: Database, { runId, token }: Claim): Promise<boolean> {
  const result = await sql`
    update hookwell_private.runs set state = 'pending', claim = null, attempts = attempts - 1, due_at = now()
    where id = ${runId} and claim = ${token}`;
  return result.count === 1;
}
