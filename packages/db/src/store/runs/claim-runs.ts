// The claim is the only place that decides which run starts next. One transaction picks a lane's oldest due runs,
// applies the rules (pause, rate limit, one run per entity) and marks the chosen runs as running under a new token.
//
// The claim commits before the handler starts, because a crash would roll back an attempt that was counted in the
// handler's own transaction.
//
// The risk is that two states of one entity run at once, or in the wrong order. So the claim takes a shared lock on
// each entity, which makes dispatch wait until the claim is visible. The claim of a newer state then always sees the
// older run.

import { type Entity, type EventId, formatChangedAt, NO_RUN, type RunId, type WebhookEvent } from "@hookwell/core";
import type { Database } from "../../connect.ts";
import { keepIndexedPlan } from "../../planner.ts";
import type { Content } from "../content/codec.ts";
import { type Keyring, UnreadableError } from "../content/keyring.ts";
import { decodeOrSetAside, setAside } from "../content/set-aside.ts";
import { type ClaimRequest, type ClaimRow, type ClaimRules, claimStatement } from "./claim-statement.ts";
import { handBackRuns, type Unfinished } from "./end-attempts.ts";
import { keepPlaceInLine } from "./keep-place.ts";
import { type QueuePosition, ROUND } from "./next-in-line.ts";
import { lockRateWindow, type RateWindow, waitForRateMs } from "./rate-windows.ts";
import type { Claim } from "./run-names.ts";

export interface ClaimedRun extends Claim {
  attempt: number;
  replay: boolean;
  idempotencyKey: string;
  /** Whether a process crashed during the run's last attempt. */
  isSuspect: boolean;
  /** How long it has run in drains that had to release it. */
  releasedAfterMs: number;
  trace: string | null;
  /** For a task, `body` is its data. */
  event: Omit<WebhookEvent, "payload">;
  /** For a task, its place in its chain of tasks. Otherwise 0. */
  depth: number;
  entity: Entity | undefined;
  previousStatus: string | undefined;
  /** For `onLatest`: the highest `changedAt` that the entity has had, in nanoseconds. */
  peakChangedAtNs: string | null;
  /** For `onLatest`: versions up to this one may have been another entity's, under the same name. */
  renamedAt: string | null;
  /** Postgres's time of the claim. */
  startedAt: Date;
  /** This process's time just before the claim was sent. */
  claimedAtMs: number;
}

/** A run that the claim ended without an attempt. */
export interface SkippedRun {
  runId: RunId;
  eventId: EventId;
  state: "superseded" | "cancelled" | "dead";
}

/** A run that was claimed ahead starts within this time, or is handed back. */
export const MAX_AHEAD_MS = 250;

export const FRONT_OF_QUEUE: QueuePosition = { dueAt: "-infinity", runId: NO_RUN };

export interface Claimed {
  runs: ClaimedRun[];
  skipped: SkippedRun[];
  /** Where the next claim can continue. Undefined if this one reached the last due run. */
  next: QueuePosition | undefined;
  /** Set if due runs had to wait, for the rate limit or for dispatch to release their entity. */
  retryInMs: number | undefined;
  /** Set if the rate limit allowed no call. */
  isRateLimited?: boolean;
  /** The tenant after which the next claim gives turns. Empty to start from the first. */
  lastTenant?: string;
  /** Set if runs have to wait because their events cannot be decrypted. The next claim passes over them. */
  unreadable?: UnreadableError;
}

/** A dispatch holds an entity for a few milliseconds. */
const ENTITY_RETRY_MS = 25;

function readEntity(row: ClaimRow): Entity | undefined {
  if (row.changedAtNs === null || row.entityKind === null || row.entityId === null) return undefined;
  const changedAt = formatChangedAt(BigInt(row.changedAtNs), row.receivedAt);
  const { entityKind: kind, entityId: id, status, conflict } = row;
  const entity: Entity = { kind, id, status, changedAt, conflict: conflict ?? false };
  if (row.entityScope) entity.scope = row.entityScope;
  if (row.version) entity.version = Number(row.version);
  return entity;
}

function readRun(row: ClaimRow, { body, headers }: Content, claimedAtMs: number): ClaimedRun {
  const { eventId: id, source, key, type, origin, ordering, receivedAt } = row;
  const tenant = row.tenant || undefined;
  return {
    runId: row.runId,
    token: row.token,
    attempt: row.attempts + 1,
    replay: row.replay,
    idempotencyKey: row.idempotencyKey,
    isSuspect: row.lostClaims > 0,
    releasedAfterMs: row.releasedAfterMs,
    trace: row.trace,
    depth: row.depth,
    event: { id, source, key, type, tenant, origin, body, headers, receivedAt, ordering },
    entity: readEntity(row),
    previousStatus: row.previousStatus ?? undefined,
    peakChangedAtNs: row.peakChangedAtNs,
    renamedAt: row.renamedAt,
    startedAt: row.startedAt,
    claimedAtMs,
  };
}

/** Returns the content of a run that was claimed. Otherwise its event is set aside, and this returns the reason. */
function contentOf(keyring: Keyring, row: ClaimRow): Content | UnreadableError {
  const { eventId, encryptionKey: keyId } = row;
  if (row.verdict === "running") return decodeOrSetAside(keyring, eventId, row) as Content | UnreadableError;
  return setAside(keyring, eventId, keyId, new UnreadableError("An event", keyId ?? undefined));
}

/** Claims up to `limit` of the due runs in one of a handler's lanes, oldest first. */
export async function claimRuns(
  sql: Database,
  keyring: Keyring,
  rules: ClaimRules,
  {
    limit,
    background = false,
    spareCalls = 0,
    after = FRONT_OF_QUEUE,
    lastTenant = "",
    aheadBytes = null,
  }: ClaimRequest,
): Promise<Claimed> {
  const { subscription, rateLimit, batchBytes, commitsElsewhere = false } = rules;
  const { handler, entityKind } = subscription;
  // If Postgres forgets an onEvery claim in a crash, the run starts again, and the receipt keeps it to one commit. If it
  // forgot an onLatest claim, a newer state could start while the older one is still calling another service. And a
  // commit in another database, unlike one here, would not bring the claim to disk before it.
  const waitForDisk = entityKind !== null || commitsElsewhere;
  const settings = keepIndexedPlan(sql, { waitForDisk, avoidSorts: rules.hasTenants });
  const statement = claimStatement(sql, keyring, rules, {
    limit,
    background,
    spareCalls,
    after,
    lastTenant,
    aheadBytes,
  });
  const claimedAtMs = Date.now();
  let rows: readonly ClaimRow[];
  let window: RateWindow | undefined;
  if (rateLimit) [, [window], rows] = await sql.batch([settings, lockRateWindow(sql, handler, rateLimit), statement]);
  else [, rows] = await sql.batch([settings, statement]);

  const claimed: Claimed = { runs: [], skipped: [], next: undefined, retryInMs: undefined };
  let last: ClaimRow | undefined;
  const unreadableClaims: Unfinished[] = [];
  for (const row of rows) {
    if (row.verdict === "next_batch") continue;
    if (row.verdict === "running" || row.verdict === "missing_key") {
      const content = contentOf(keyring, row);
      if (content instanceof UnreadableError) {
        claimed.unreadable = content;
        if (row.verdict === "running") unreadableClaims.push({ runId: row.runId, token: row.token, isInDoubt: false });
      } else claimed.runs.push(readRun(row, content, claimedAtMs));
    } else if (row.verdict === "waiting") claimed.retryInMs = ENTITY_RETRY_MS;
    else claimed.skipped.push({ runId: row.runId, eventId: row.eventId, state: row.verdict });
    last = row;
  }
  // The claim has committed, so an error here must not lose its other runs. These claims would then expire.
  if (unreadableClaims.length > 0) await handBackRuns(sql, unreadableClaims).catch(() => {});

  const callsLeft = rateLimit && window ? Math.max(rateLimit.max - spareCalls - window.calls, 0) : limit;
  const isCutShort =
    rows.length === Math.min(limit, batchBytes === undefined ? callsLeft : limit) || last !== rows.at(-1);
  // A run that was taken in its tenant's turn says nothing about how far the oldest runs have been read.
  if (last && isCutShort) claimed.next = last.turnOf ? after : { dueAt: last.dueAt, runId: last.runId };
  if (last && rules.hasTenants) claimed.lastTenant = last.round === ROUND.first ? (last.turnOf ?? "") : "";
  // Even where no run waits behind it, a live run's successor may be in the background lane.
  const keepsPlaces = (isCutShort || !background) && !subscription.timer;
  const superseded = keepsPlaces ? rows.filter((row) => row.verdict === "superseded") : [];
  // The claim has committed, so an error here must not lose its runs.
  if (superseded[0] && (await keepPlaceInLine(sql, superseded, background).catch(() => false))) {
    claimed.next = superseded[0].turnOf ? after : { dueAt: superseded[0].dueAt, runId: NO_RUN };
  }
  if (rateLimit && window && callsLeft === 0) {
    claimed.retryInMs = waitForRateMs(window, rateLimit);
    claimed.isRateLimited = true;
  }
  return claimed;
}
