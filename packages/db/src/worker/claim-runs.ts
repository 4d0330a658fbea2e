import { type Entity, formatInstant, type Ordering, type StoredEvent } from "@hookwell/core";
import type { Database } from "../connect.ts";
import { keepIndexedPlan } from "./kept-plan.ts";
import type { QueuedRun } from "./recover-runs.ts";

export interface Claim {
  runId: string;
  /** Never reused. Every later change to the run must present it. */
  token: string;
}

export interface ClaimedRun extends Claim {
  attempt: number;
  replay: boolean;
  idempotencyKey: string;
  trace: string | null;
  event: StoredEvent & { source: string; ordering: Ordering | null };
  entity: Entity | undefined;
  previousStatus: string | undefined;
}

export type ClaimResult =
  | { kind: "claimed"; run: ClaimedRun }
  /** It is not yet due, or it is not its entity's turn. */
  | { kind: "early"; waitMs: number }
  | { kind: "waiting" }
  | { kind: "paused" }
  | { kind: "superseded" | "cancelled" | "dead" }
  /** The run has ended, or belongs to another job or worker. */
  | { kind: "gone" };

export interface ClaimOptions {
  handler: string;
  isOnLatest: boolean;
  maxAttempts: number;
  leaseMs: number;
}

/**
 * Claims runs of one handler, and commits before any starts: a crash would roll back a count kept in the handler's
 * own transaction. The shared lock on each entity holds dispatch back until the claim is visible, so the claim of a
 * newer state always sees an older one that is running, and never comes before it.
 */
export async function claimRuns(
  sql: Database,
  { handler, isOnLatest, maxAttempts, leaseMs }: ClaimOptions,
  asks: readonly (Claim & { generation: number })[],
): Promise<ClaimResult[]> {
  const ids = asks.map((ask) => ask.runId);
  const [, rows] = await sql.batch([
    keepIndexedPlan(sql),
    sql`
      with asked as (
        select r.id, r.event_id, r.entity_ref, r.entity_version, r.attempts, r.lost_claims, r.due_at, r.replay,
          r.idempotency_key, a.token
        from unnest(
          ${ids}::bigint[], ${asks.map((ask) => ask.generation)}::int[], ${asks.map((ask) => ask.token)}::uuid[]
        ) as a (id, generation, token)
        cross join lateral (select * from hookwell_private.runs where id = a.id for no key update skip locked) r
        -- Adding '' keeps Postgres from the partial indexes, where it would read a whole backlog to find one run.
        where r.generation = a.generation and r.state || '' = 'pending' and r.handler || '' = ${handler}
      ), judged as (
        select a.*, e.source, e.key, e.type, e.body, e.headers, e.received_at, e.trace, d.ordering,
          d.entity_kind, d.entity_id, d.status, d.changed_at_ns, n.conflict,
          (select status from hookwell_private.committed_statuses c
            where c.entity_ref = a.entity_ref and c.handler = ${handler}) as previous_status,
          case
            when e.body is null then 'cancelled'
            -- Made while the handler was an onEvery, so it could come after a newer state.
            when ${isOnLatest} and a.entity_ref is null then 'cancelled'
            when (select paused from hookwell_private.handlers where name = ${handler}) then 'paused'
            when n.version <> a.entity_version then 'superseded'
            -- A first lost claim may have been another run's doing, and earns one more attempt.
            when a.attempts >= ${maxAttempts} and a.lost_claims > 1 then 'dead'
            when a.due_at > now() then 'early'
            when row_number() over (
              partition by coalesce(a.entity_ref, -a.id), a.entity_version order by a.id
            ) > 1 then 'waiting'
            -- There is no version while dispatch holds the entity.
            when a.entity_ref is not null and (n.version is null or (
              select true from hookwell_private.runs o
              where o.state = 'running' and o.entity_ref = a.entity_ref and o.handler = ${handler}
            )) then 'waiting'
            else 'running'
          end as verdict
        from asked a
        left join lateral (select * from hookwell_private.events where id = a.event_id limit 1) e on true
        left join lateral (select * from hookwell_private.dispatches where event_id = a.event_id limit 1) d on true
        left join lateral (
          select version, conflict from hookwell_private.entities where ref = a.entity_ref for share skip locked
        ) n on true
      ), claimed as (
        update hookwell_private.runs r
        set state = 'running', claim = j.token, attempts = r.attempts + 1, started_at = now(),
          due_at = now() + ${leaseMs}::float8 * interval '1 millisecond'
        from judged j where r.id = any (${ids}::bigint[]) and r.id = j.id and j.verdict = 'running'
      ), ended as (
        update hookwell_private.runs r set state = j.verdict, ended_at = now()
        from judged j
        where r.id = any (${ids}::bigint[]) and r.id = j.id and j.verdict in ('cancelled', 'superseded', 'dead')
      )
      select token, verdict, event_id, attempts, replay, idempotency_key, source, key, type, received_at, trace,
        ordering, entity_kind, entity_id, status, changed_at_ns, conflict, previous_status,
        case when verdict = 'running' then body end as body,
        case when verdict = 'running' then headers end as headers,
        extract(epoch from due_at - now())::float8 * 1000 as wait_ms
      from judged`,
  ]);

  const byToken = new Map(rows.map((row) => [row.token, row]));
  return asks.map(({ runId, token }): ClaimResult => {
    const row = byToken.get(token);
    if (!row) return { kind: "gone" };
    if (row.verdict === "early") return { kind: "early", waitMs: Math.ceil(row.wait_ms) };
    if (row.verdict !== "running") return { kind: row.verdict };
    const { source, key, type, body, ordering, status } = row;
    const headers = JSON.parse(row.headers);
    const changedAt = row.changed_at_ns === null ? undefined : formatInstant(BigInt(row.changed_at_ns));
    const run: ClaimedRun = {
      runId,
      token,
      attempt: row.attempts + 1,
      replay: row.replay,
      idempotencyKey: row.idempotency_key,
      trace: row.trace,
      event: { id: row.event_id, source, key, type, body, headers, receivedAt: row.received_at, ordering },
      entity: changedAt
        ? { kind: row.entity_kind, id: row.entity_id, status, changedAt, conflict: row.conflict ?? false }
        : undefined,
      previousStatus: row.previous_status ?? undefined,
    };
    return { kind: "claimed", run };
  });
}

/** The pending run that has taken a superseded one's place. */
export async function findSuccessor(sql: Database, runId: string): Promise<QueuedRun | undefined> {
  const [successor] = await sql<QueuedRun[]>`
    select r.id as "runId", r.event_id as "eventId", r.handler, r.generation, r.lost_claims > 0 as alone
    from hookwell_private.runs old
    join hookwell_private.entities n on n.ref = old.entity_ref
    join hookwell_private.runs r on r.event_id = n.event_id and r.entity_version = n.version and r.handler = old.handler
    where old.id = ${runId} and r.state || '' = 'pending' and r.due_at <= now()`;
  return successor;
}
