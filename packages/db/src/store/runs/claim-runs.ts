// The claim is the only place that decides which run starts next. One transaction picks a handler's oldest due runs,
// applies the rules (pause, rate limit, one run per entity) and marks the chosen runs as running under a new token.
//
// The claim commits before the handler starts, because a crash would roll back an attempt that was counted in the
// handler's own transaction.
//
// The risk is that two states of one entity run at once, or in the wrong order. So the claim takes a shared lock on
// each entity, which makes dispatch wait until the claim is visible. The claim of a newer state then always sees the
// older run.

import { randomUUID } from "node:crypto";
import {
  type Entity,
  type EventOrigin,
  formatInstant,
  type KeyedSubscription,
  type Ordering,
  type WebhookEvent,
} from "@hookwell/core";
import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";
import { type Content, type ContentRow, contentColumns } from "../content/codec.ts";
import type { Keyring } from "../content/keyring.ts";
import { UnreadableError } from "../content/keyring.ts";
import { decodeOrSetAside, setAside } from "../content/set-aside.ts";
import { keepPlaceInLine } from "./keep-place.ts";
import { oldestInLine, type QueuePosition, ROUND, tenantsInTurn } from "./next-in-line.ts";
import { lockRateWindow, type RateLimit, type RateWindow, waitForRateMs } from "./rate-windows.ts";
import { type Claim, handBackRuns } from "./settle-runs.ts";

export interface ClaimedRun extends Claim {
  attempt: number;
  replay: boolean;
  idempotencyKey: string;
  /** Whether a process crashed during the run's last attempt. */
  isSuspect: boolean;
  trace: string | null;
  event: Omit<WebhookEvent, "payload">;
  entity: Entity | undefined;
  previousStatus: string | undefined;
}

/** A run that the claim ended without an attempt. */
export interface SkippedRun {
  runId: string;
  eventId: string;
  state: "superseded" | "cancelled" | "dead";
}

export type { QueuePosition };

export const FRONT_OF_QUEUE: QueuePosition = { dueAt: "-infinity", runId: "0" };

export interface ClaimRules {
  subscription: KeyedSubscription;
  maxAttempts: number;
  leaseMs: number;
  rateLimit?: RateLimit;
  /** Set for a batch handler, whose claim is a single call. The first run is taken whatever its size. */
  batchBytes?: number;
  /** Makes the tenants take turns. */
  hasTenants?: boolean;
}

export interface Claimed {
  runs: ClaimedRun[];
  skipped: SkippedRun[];
  /** Where the next claim can continue. Undefined if this one reached the last due run. */
  next: QueuePosition | undefined;
  /** Set if due runs had to wait, for the rate limit or for dispatch to release their entity. */
  retryInMs: number | undefined;
  /** The tenant after which the next claim gives turns. Empty to start from the first. */
  lastTenant?: string;
  /** Set if runs have to wait because their events cannot be decrypted. The next claim passes over them. */
  unreadable?: UnreadableError;
}

interface ClaimRow extends ContentRow {
  id: string;
  due_at: string;
  verdict: SkippedRun["state"] | "running" | "waiting" | "missing_key" | "next_batch";
  /** Only where tenants take turns. */
  round?: number;
  turn_of?: string;
  token: string;
  attempts: number;
  lost_claims: number;
  replay: boolean;
  idempotency_key: string;
  event_id: string;
  source: string;
  key: string;
  type: string;
  tenant: string;
  origin: EventOrigin;
  received_at: Date;
  trace: string | null;
  encryption_key: number | null;
  ordering: Ordering | null;
  entity_kind: string;
  entity_id: string;
  entity_scope: string;
  status: string | null;
  changed_at_ns: string | null;
  conflict: boolean | null;
  previous_status: string | null;
}

/** A dispatch holds an entity for a few milliseconds. */
const ENTITY_RETRY_MS = 25;

/** Locks the runs that are next in line, as far as the rate limit allows. */
function nextInLine(
  sql: Database,
  keyring: Keyring,
  rules: ClaimRules,
  limit: number,
  after: QueuePosition,
  lastTenant: string,
) {
  const { subscription, rateLimit, batchBytes } = rules;
  const { handler } = subscription;
  const callsLeft = (max: number) =>
    sql`(select greatest(${max} - calls, 0) from hookwell_private.rate_windows where handler = ${handler})`;
  const runsPerCall = batchBytes === undefined ? 1 : limit;
  const most = sql`${limit}::bigint`;
  const line = {
    subscription,
    after,
    limit: rateLimit ? sql`least(${most}, ${callsLeft(rateLimit.max)} * ${runsPerCall}::bigint)` : most,
  };
  return rules.hasTenants ? tenantsInTurn(sql, keyring, line, lastTenant) : oldestInLine(sql, keyring, line);
}

function claimStatement(
  sql: Database,
  keyring: Keyring,
  rules: ClaimRules,
  limit: number,
  after: QueuePosition,
  lastTenant: string,
) {
  const { subscription, maxAttempts, leaseMs, rateLimit, batchBytes } = rules;
  const { handler } = subscription;
  const calls = batchBytes === undefined ? limit : 1;
  const tokens = Array.from({ length: calls }, () => randomUUID());
  const turnOrder = () => (rules.hasTenants ? sql`round, place,` : sql``);
  const countCalls = () => sql`,
    counted as (
      update hookwell_private.rate_windows
      set calls = calls + least(${calls}::int, (select count(*) from judged where verdict = 'running'))
      where handler = ${handler}
    )`;
  return sql<ClaimRow[]>`
    with judged as (
      select r.*, e.source, e.key, e.type, e.tenant, e.origin, e.body, e.headers, e.batch_headers_id,
        e.encrypted_for, e.encryption_key, e.received_at, e.trace, n.conflict, n.status as latest_status,
        (${tokens}::uuid[])[least(row_number() over line, ${calls}::int)] as token,
        case
          when e.body is null then 'cancelled'
          when n.version <> r.entity_version then 'superseded'
          -- The first crash earns one extra attempt, because another run may have caused it.
          when r.attempts >= ${maxAttempts} and r.lost_claims > 1 then 'dead'
          when e.encryption_key is not null and e.encryption_key <> all (${keyring.keyIds}::int[]) then 'missing_key'
          -- There is no version while dispatch holds the entity, or once a reindex has removed it.
          when r.entity_ref is not null and n.version is null then
            case when exists (select from hookwell_private.entities where ref = r.entity_ref offset 0)
              then 'waiting' else 'superseded' end
          when r.entity_ref is not null
            and row_number() over (partition by r.entity_ref, r.entity_version order by r.due_at, r.id) > 1 then 'waiting'
          when sum(e.bytes) over line - e.bytes >= ${batchBytes ?? null}::bigint then 'next_batch'
          else 'running'
        end as verdict
      from (${nextInLine(sql, keyring, rules, limit, after, lastTenant)}) r
      left join lateral (
        select *, octet_length(body) + octet_length(headers) as bytes from (
          select source, key, type, tenant, origin, received_at, trace, encryption_key, ${contentColumns(sql)}
          from hookwell_private.events e where id = r.event_id limit 1
        ) e
      ) e on true
      left join lateral (
        select version, conflict, status from hookwell_private.entities where ref = r.entity_ref for share skip locked
      ) n on true
      window line as (order by ${turnOrder()} r.due_at, r.id rows unbounded preceding)
    ), changed as (
      update hookwell_private.runs r set
        state = j.verdict,
        claim = case when j.verdict = 'running' then j.token end,
        attempts = r.attempts + (j.verdict = 'running')::int,
        started_at = case when j.verdict = 'running' then now() else r.started_at end,
        ended_at = case when j.verdict <> 'running' then now() end,
        due_at = now() + ${leaseMs}::float8 * interval '1 millisecond'
      from judged j where r.id = any (array[j.id]) and j.verdict not in ('waiting', 'missing_key', 'next_batch')
    )${rateLimit ? countCalls() : sql``}
    select j.id, j.due_at::text as due_at, verdict, token, attempts, lost_claims, replay, idempotency_key, j.event_id,
      source, key, type, tenant, origin, received_at, trace, conflict, ${rules.hasTenants ? sql`round, turn_of,` : sql``}
      d.ordering, d.entity_kind, d.entity_id, d.entity_scope, d.changed_at_ns,
      case when j.entity_ref is null then d.status else latest_status end as status,
      batch_headers_id, encrypted_for, encryption_key,
      case when verdict = 'running' then body end as body,
      case when verdict = 'running' then headers end as headers,
      case when j.entity_ref is not null then (
        select status from hookwell_private.committed_statuses c
        where c.entity_ref = j.entity_ref and c.handler = ${handler}
      ) end as previous_status
    from judged j
    left join lateral (select * from hookwell_private.dispatches where event_id = j.event_id limit 1) d on true
    order by ${turnOrder()} j.due_at, j.id`;
}

function readEntity(row: ClaimRow): Entity | undefined {
  if (row.changed_at_ns === null) return undefined;
  const changedAt = formatInstant(BigInt(row.changed_at_ns));
  const { entity_kind: kind, entity_id: id, status, conflict } = row;
  const entity: Entity = { kind, id, status, changedAt, conflict: conflict ?? false };
  if (row.entity_scope) entity.scope = row.entity_scope;
  return entity;
}

function readRun(row: ClaimRow, { body, headers }: Content): ClaimedRun {
  const { event_id: id, source, key, type, origin, ordering, received_at: receivedAt } = row;
  const tenant = row.tenant || undefined;
  return {
    runId: row.id,
    token: row.token,
    attempt: row.attempts + 1,
    replay: row.replay,
    idempotencyKey: row.idempotency_key,
    isSuspect: row.lost_claims > 0,
    trace: row.trace,
    event: { id, source, key, type, tenant, origin, body, headers, receivedAt, ordering },
    entity: readEntity(row),
    previousStatus: row.previous_status ?? undefined,
  };
}

/** Returns the content of a run that was claimed. Otherwise its event is set aside, and this returns the reason. */
function contentOf(keyring: Keyring, row: ClaimRow): Content | UnreadableError {
  const { event_id: eventId, encryption_key: keyId } = row;
  if (row.verdict === "running") return decodeOrSetAside(keyring, eventId, row) as Content | UnreadableError;
  return setAside(keyring, eventId, keyId, new UnreadableError("An event", keyId ?? undefined));
}

/**
 * Claims up to `limit` of a handler's due runs, oldest first, starting after the position `after`. If its source has
 * tenants, those after `lastTenant` get their turn first.
 */
export async function claimRuns(
  sql: Database,
  keyring: Keyring,
  rules: ClaimRules,
  limit: number,
  after: QueuePosition = FRONT_OF_QUEUE,
  lastTenant = "",
): Promise<Claimed> {
  const { subscription, rateLimit, batchBytes } = rules;
  const { handler, entityKind } = subscription;
  // If Postgres forgets an onEvery claim in a crash, the handler's commit fails and the run starts again. If it forgot
  // an onLatest claim, a newer state could start while the older one is still calling another service.
  const settings = keepIndexedPlan(sql, { waitForDisk: entityKind !== null, avoidSorts: rules.hasTenants });
  const statement = claimStatement(sql, keyring, rules, limit, after, lastTenant);
  let rows: readonly ClaimRow[];
  let window: RateWindow | undefined;
  if (rateLimit) [, [window], rows] = await sql.batch([settings, lockRateWindow(sql, handler, rateLimit), statement]);
  else [, rows] = await sql.batch([settings, statement]);

  const claimed: Claimed = { runs: [], skipped: [], next: undefined, retryInMs: undefined };
  let last: ClaimRow | undefined;
  const unreadableClaims: Claim[] = [];
  for (const row of rows) {
    if (row.verdict === "next_batch") continue;
    if (row.verdict === "running" || row.verdict === "missing_key") {
      const content = contentOf(keyring, row);
      if (content instanceof UnreadableError) {
        claimed.unreadable = content;
        if (row.verdict === "running") unreadableClaims.push({ runId: row.id, token: row.token });
      } else claimed.runs.push(readRun(row, content));
    } else if (row.verdict === "waiting") claimed.retryInMs = ENTITY_RETRY_MS;
    else claimed.skipped.push({ runId: row.id, eventId: row.event_id, state: row.verdict });
    last = row;
  }
  // The claim has committed, so an error here must not lose its other runs. These claims would then expire.
  if (unreadableClaims.length > 0) await handBackRuns(sql, unreadableClaims).catch(() => {});

  const callsLeft = rateLimit && window ? Math.max(rateLimit.max - window.calls, 0) : limit;
  const isCutShort =
    rows.length === Math.min(limit, batchBytes === undefined ? callsLeft : limit) || last !== rows.at(-1);
  // A run that was taken in its tenant's turn says nothing about how far the oldest runs have been read.
  if (last && isCutShort) claimed.next = last.turn_of ? after : { dueAt: last.due_at, runId: last.id };
  if (last && rules.hasTenants) claimed.lastTenant = last.round === ROUND.first ? last.turn_of : "";
  const superseded = isCutShort ? rows.filter((row) => row.verdict === "superseded") : [];
  // The claim has committed, so an error here must not lose its runs.
  if (superseded[0] && (await keepPlaceInLine(sql, superseded).catch(() => false))) {
    claimed.next = superseded[0].turn_of ? after : { dueAt: superseded[0].due_at, runId: "0" };
  }
  if (rateLimit && window && callsLeft === 0) claimed.retryInMs = waitForRateMs(window, rateLimit);
  return claimed;
}
