// The statement of a claim. It gives each run that is next in line a verdict, and changes the runs that it starts or ends.

import { randomUUID } from "node:crypto";
import type { EntityRef } from "@hookwell/core";
import { type EventId, isTaskSubscription, type KeyedSubscription, type TimerRule } from "@hookwell/core";
import type { SQL } from "drizzle-orm";
import type { Database } from "../../connect.ts";
import { entities, renamings } from "../../schema/events.ts";
import { committedStatuses, runs } from "../../schema/runs.ts";
import { d, e, n, r, t } from "../../sql/aliases.ts";
import { fromNow, isAnyOf, NOW } from "../../sql/conditions.ts";
import { aliasOf, fragment, literal } from "../../sql/fragment.ts";
import { assignments, columnsOf, fields, listOf, pick, type RowOf } from "../../sql/lists.ts";
import type { Statement } from "../../sql/queryable.ts";
import { CONTENT, TASK_CONTENT } from "../content/codec.ts";
import type { Keyring } from "../content/keyring.ts";
import { entityStillStuck } from "../timers/timer-conditions.ts";
import { oldestInLine, type QueuePosition, tenantsInTurn } from "./next-in-line.ts";
import { callsLeftOf, countCalls, type RateLimit } from "./rate-windows.ts";

export interface ClaimRules {
  subscription: KeyedSubscription;
  maxAttempts: number;
  leaseMs: number;
  rateLimit?: RateLimit;
  /** Set for a batch handler, whose claim is a single call. The first run is taken whatever its size. */
  batchBytes?: number;
  /** Makes the tenants take turns. */
  hasTenants?: boolean;
  /** Set if the handler's receipts are in another database. */
  commitsElsewhere?: boolean;
  /** Only the runs of these entities are claimed. It cannot go with `hasTenants`. */
  entityRefs?: readonly EntityRef[];
}

export interface ClaimRequest {
  limit: number;
  /** Whether to claim from the background lane, instead of the live one. */
  background?: boolean;
  /** How many calls of the rate limit's window to leave for the other lane. */
  spareCalls?: number;
  /** The oldest runs are taken from behind this position. */
  after?: QueuePosition;
  /** If the source has tenants, those after this one get their turn first. */
  lastTenant?: string;
  /** Set if some of the runs will wait in the worker for a free slot. The claim ends with the run that passes this size. */
  aheadBytes?: number | null;
}

type Verdict = "running" | "superseded" | "cancelled" | "dead" | "waiting" | "missing_key" | "next_batch";

const EVENT = {
  ...pick(e, "source", "key", "type", "tenant", "origin", "receivedAt", "trace"),
  ...CONTENT,
  depth: literal<number>("0"),
};
const OF_EVENT = fragment`${listOf(EVENT)} from ${e}`;
/** A task gets its own data in place of its event's body. */
const OF_TASK = fragment`${listOf({ ...EVENT, ...TASK_CONTENT, depth: t.depth })} from ${e} join ${t} on ${t.id} = ${r.id}`;
const event = columnsOf("event", EVENT);
const SIZE = fragment`(octet_length(${event.body}) + octet_length(${event.headers}))`;

/** The judged runs, which also have their events' columns. */
const j = aliasOf(runs, "j");
const judged = columnsOf("j", EVENT);
const c = aliasOf(committedStatuses, "c");

const ifStarted = <Type>(value: SQL<Type>) => fragment<Type | null>`case when verdict = 'running' then ${value} end`;

const CLAIMED = {
  ...pick(j, "attempts", "lostClaims", "replay", "idempotencyKey", "releasedAfterMs"),
  ...pick(d, "ordering", "entityKind", "entityId", "entityScope", "changedAtNs"),
  ...judged,
  eventId: literal<EventId>("its_event"),
  runId: j.id,
  startedAt: NOW,
  dueAt: fragment<string>`${j.dueAt}::text`,
  verdict: literal<Verdict>("verdict"),
  token: literal<string>("token"),
  body: ifStarted(judged.body),
  headers: ifStarted(judged.headers),
  conflict: literal<boolean | null>("is_in_conflict"),
  version: fragment<string | null>`
    case when ${j.entityRef} is null then ${d.entityVersion} else its_version end`,
  peakChangedAtNs: literal<string | null>("peak"),
  renamedAt: fragment<string | null>`case when ${j.entityRef} is not null then (
    select ${renamings.version} from ${renamings} where ${renamings.source} = ${judged.source}
  ) end`,
  status: fragment<string | null>`case when ${j.entityRef} is null then ${d.status} else latest_status end`,
  previousStatus: fragment<string | null>`case when ${j.entityRef} is not null then (
    select ${c.status} from ${c} where ${c.entityRef} = ${j.entityRef} and ${c.handler} = ${j.handler}
  ) end`,
};
const TURN = { round: literal<number>("round"), turnOf: literal<string | null>("turn_of") };

export type ClaimRow = RowOf<typeof CLAIMED> & Partial<RowOf<typeof TURN>>;

const CHANGES = assignments(runs, {
  state: literal("verdict"),
  claim: ifStarted(literal("token")),
  committedAs: null,
  attempts: fragment`${r.attempts} + (verdict = 'running')::int`,
  startedAt: fragment`case when verdict = 'running' then now() else ${r.startedAt} end`,
  endedAt: fragment`case when verdict <> 'running' then now() end`,
});

/** The event and the version that a run delivers, and the verdicts for an entity that has changed. */
const FOR_OWN_STATE = {
  join: fragment``,
  eventId: fragment`${r.eventId}`,
  version: fragment`${r.entityVersion}`,
  ifChanged: fragment`when ${n.version} <> ${r.entityVersion} then 'superseded'`,
  changes: CHANGES,
};

/** A timer delivers the newest state of its stay. If dispatch has just changed that, the next claim sees the result. */
const forTimer = (rule: TimerRule): typeof FOR_OWN_STATE => ({
  join: fragment`left join lateral (select ${n.eventId}, ${n.version} from ${entityStillStuck(rule)} limit 1) stuck on true`,
  eventId: fragment`coalesce(stuck.${entities.eventId}, ${r.eventId})`,
  version: fragment`coalesce(stuck.${entities.version}, ${r.entityVersion})`,
  ifChanged: fragment`
    when ${n.version} is distinct from (select ${n.version} from ${n} where ${n.ref} = ${r.entityRef}) then 'waiting'
    when stuck.${entities.version} is null then 'superseded'`,
  changes: fragment`${CHANGES}, ${runs.eventId} = its_event, ${runs.entityVersion} = its_version`,
});

const WITHOUT_TENANTS = { selection: fields(CLAIMED), order: fragment`` };
const WITH_TENANTS = { selection: fields({ ...CLAIMED, ...TURN }), order: fragment`round, place,` };

/** Locks the runs that are next in line, as far as the rate limit allows. */
function nextInLine(keyring: Keyring, rules: ClaimRules, request: Required<ClaimRequest>) {
  const { limit, background, spareCalls, after, lastTenant } = request;
  const { subscription, rateLimit, batchBytes } = rules;
  const runsPerCall = batchBytes === undefined ? 1 : limit;
  const most = fragment`${limit}::bigint`;
  const callsLeft = rateLimit && callsLeftOf(subscription.handler, rateLimit.max - spareCalls);
  const allowed = callsLeft && fragment`least(${most}, ${callsLeft} * ${runsPerCall}::bigint)`;
  const line = { subscription, background, keyring, after, limit: allowed ?? most };
  return rules.hasTenants
    ? tenantsInTurn(line, lastTenant)
    : oldestInLine(line, rules.entityRefs && isAnyOf(r.entityRef, rules.entityRefs));
}

export function claimStatement(
  sql: Database,
  keyring: Keyring,
  rules: ClaimRules,
  request: Required<ClaimRequest>,
): Statement<ClaimRow[]> {
  const { limit, aheadBytes } = request;
  const { subscription, maxAttempts, leaseMs, rateLimit, batchBytes } = rules;
  const { handler, timer } = subscription;
  const target = timer ? forTimer(timer) : FOR_OWN_STATE;
  const calls = batchBytes === undefined ? limit : 1;
  const tokens = Array.from({ length: calls }, () => randomUUID());
  const { selection, order } = rules.hasTenants ? WITH_TENANTS : WITHOUT_TENANTS;
  const started = fragment`least(${calls}::int, (select count(*) from judged where verdict = 'running'))`;
  return sql`
    with judged as (
      select r.*, event.*, ${n.conflict} as is_in_conflict, ${n.status} as latest_status, peak,
        ${target.eventId} as its_event, ${target.version} as its_version,
        (${tokens}::uuid[])[least(row_number() over line, ${calls}::int)] as token,
        case
          when ${event.body} is null then 'cancelled'
          ${target.ifChanged}
          -- The first crash earns one extra attempt, because another run may have caused it.
          when ${r.attempts} >= ${maxAttempts} and ${r.lostClaims} > 1 then 'dead'
          when ${event.encryptionKey} is not null and ${event.encryptionKey} <> all (${keyring.keyIds}::int[]) then 'missing_key'
          -- There is no version while dispatch holds the entity, or once a reindex has removed it.
          when ${r.entityRef} is not null and ${n.version} is null then
            case when exists (select from ${n} where ${n.ref} = ${r.entityRef} offset 0) then 'waiting' else 'superseded' end
          when ${r.entityRef} is not null
            and row_number() over (partition by ${r.entityRef}, ${r.entityVersion} order by ${r.dueAt}, ${r.id}) > 1 then 'waiting'
          when sum(${SIZE}) over line - ${SIZE} >= ${batchBytes ?? aheadBytes}::bigint then 'next_batch'
          else 'running'
        end as verdict
      from (${nextInLine(keyring, rules, request)}) r ${target.join}
      left join lateral (
        select ${isTaskSubscription(subscription) ? OF_TASK : OF_EVENT} where ${e.id} = ${target.eventId} limit 1
      ) event on true
      left join lateral (
        select ${n.version}, ${n.conflict}, ${n.status}, greatest(${n.peakChangedAtNs}, ${n.changedAtNs}) as peak
        from ${n} where ${n.ref} = ${r.entityRef} for share skip locked
      ) n on true
      window line as (order by ${order} ${r.dueAt}, ${r.id} rows unbounded preceding)
    ), changed as (
      update ${r} set ${target.changes}, ${runs.dueAt} = ${fromNow(leaseMs)}, ${runs.claimedAhead} = ${aheadBytes !== null}::bool
      from judged j where ${r.id} = any (array[${j.id}]) and verdict not in ('waiting', 'missing_key', 'next_batch')
    )${rateLimit ? fragment`, counted as (${countCalls(handler, started)})` : fragment``}
    select ${selection} from judged j
    left join lateral (select * from ${d} where ${d.eventId} = its_event limit 1) d on true
    order by ${order} ${j.dueAt}, ${j.id}`;
}
