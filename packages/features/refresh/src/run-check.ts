// Carries out one due check: it decides whether the vendor must still be asked, asks, and stores the answer.
import {
  ANSWER_RANK,
  type DispatchRecord,
  DOUBT_MS,
  type EntityState,
  needsAnswer,
  newestWebhookOf,
  type RefreshOutcome,
  type Source,
} from "@hookwell/core";
import * as db from "@hookwell/db";
import type { Queues } from "@hookwell/queue";
import type { Log } from "@hookwell/service";
import { type AskParts, askVendor, isFailure, prepareQuestion, startClock } from "./ask-vendor.ts";
import { findRefreshRule, planNextCheck } from "./back-off.ts";
import { settlePause } from "./pauses.ts";
import { type DueCheck, dropCheck, noteAccount, settleCheck } from "./planned-checks.ts";
import { type FetchedAnswer, type StoreOptions, storeAnswers } from "./store-answers.ts";

export interface CheckParts extends AskParts {
  queues: Queues;
  log: Log;
  report(source: string, records: DispatchRecord[]): void;
}

type Entity = NonNullable<DueCheck["entity"]>;
type Recent = readonly db.StoredRecentEvent[];

/** After these, an answer is owed whatever the events say. */
const UNANSWERED: readonly (RefreshOutcome | null)[] = ["overtaken", "outdated", "failed"];

/**
 * A backfill or an import may have left handlers out on purpose. Until a webhook comes, an answer that merely corrects such
 * a state goes only to the handlers that were given it.
 */
async function planQuietly(
  { sql }: CheckParts,
  { eventId }: EntityState,
  recent: Recent,
): Promise<StoreOptions | undefined> {
  const origin = recent.find((event) => event.eventId === eventId)?.origin;
  const isLive = (event: Recent[number]) =>
    !event.isAnswer && event.origin !== "import" && event.storedForMs < DOUBT_MS;
  if ((origin !== "backfill" && origin !== "import") || recent.some(isLive)) return undefined;
  const only = (await db.findRunsForStates(sql, [eventId])).map(({ handler }) => handler);
  return { origin: origin === "backfill" ? origin : "refresh", only };
}

/** The API has no deleted objects, so a webhook that lost to an earlier answer is the last word. It is stored as one. */
async function restateWebhook({ sql }: CheckParts, entity: Entity, recent: Recent): Promise<FetchedAnswer | undefined> {
  const { tenant, kind, scope, id, state } = entity;
  const newest = newestWebhookOf(recent);
  const webhook = recent.find(({ eventId }) => eventId === newest?.eventId);
  if (state.rank !== ANSWER_RANK || webhook?.shown === undefined || webhook.status === state.status) return undefined;
  const { status, comparable, subject } = webhook;
  const { askedAtUs } = await startClock(sql);
  const times = { askedAtUs, readAtNs: state.changedAtNs, ownTimeNs: undefined, createdAtNs: undefined };
  const body = Buffer.from(JSON.stringify(webhook.shown));
  return { name: { tenant, kind, scope, id }, status, comparable, subject, listedSubjects: [], body, ...times };
}

/** Returns what came of the call, or undefined if none was needed or possible. */
export async function runCheck(
  parts: CheckParts,
  source: Source,
  check: DueCheck,
  signal: AbortSignal,
): Promise<RefreshOutcome | undefined> {
  const { sql, keyring, queues, log } = parts;
  const { entity, ref, doubtedAt, requestedAt } = check;
  if (!entity || entity.isErased) return dropCheck(sql, check);
  const { state } = entity;
  const afterMs = findRefreshRule(source, entity.kind, state.status)?.afterMs;
  const isStuck = afterMs !== undefined && !check.isOutdated && doubtedAt === null;
  const mayBeInDoubt = doubtedAt !== null || state.conflict;
  // An entity that has moved on is dropped before its events are read.
  if (!mayBeInDoubt && !isStuck && !requestedAt) return dropCheck(sql, check);
  const recent = (await db.readRecentEvents(sql, keyring, source, [ref])).get(ref) ?? [];
  const isInDoubt = mayBeInDoubt && (UNANSWERED.includes(check.outcome) || needsAnswer({ state, recent }));
  if (!isInDoubt && !isStuck && !requestedAt) return dropCheck(sql, check);

  const question = await prepareQuestion(parts, source, entity, signal);
  const account = isFailure(question) ? check.account : (question.request.account ?? null);
  // The check comes up again at once, unless that account is paused.
  if (account !== check.account) return noteAccount(sql, check, account);
  const result = isFailure(question) ? question : await askVendor(parts, source, question, signal);
  // The call was cut off, which is not the vendor's fault. The check stays due for another worker.
  if (signal.aborted) return undefined;

  const failure = isFailure(result) ? result : undefined;
  const answer = isFailure(result)
    ? result.isGone && isInDoubt && (await restateWebhook(parts, entity, recent))
    : result;
  const isNews = requestedAt || (isStuck && answer && answer.status !== state.status);
  const options = (!isNews && (await planQuietly(parts, state, recent))) || { origin: "refresh" };
  const reasons = { afterMs, isInDoubt };

  async function settle(tx: db.Queryable) {
    const stored = answer ? await storeAnswers(tx, keyring, source, [answer], options) : undefined;
    // A reindex or an erasure came in between.
    const overtaken = { outcome: "overtaken", askAgainInMs: stored ? undefined : 1000 } as const;
    const next = planNextCheck(check, reasons, stored?.judged[0] ?? (failure && !answer ? failure : overtaken));
    await tx.batch([settleCheck(tx, check, next), settlePause(tx, { ...check, account }, failure)]);
    return { ...next, records: stored?.records ?? [], runs: stored?.runs ?? [] };
  }
  const { outcome, problem, records, runs } = await db.retryingConflicts(() => sql.transaction(settle));
  queues.wakeHandlers(runs);
  parts.report(source.name, records);
  if (problem) log.warn({ source: source.name, eventId: state.eventId, problem }, "a refresh failed");
  for (const { eventId } of records) log.info({ source: source.name, eventId }, "refreshed");
  return outcome;
}
