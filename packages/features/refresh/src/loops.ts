// Finds the entities that have stayed in a status for too long, and asks the vendor about them. This recovers a status
// whose webhook never came. The vendor's rate limit is shared with the user's own app, so calls are made one at a time
// and at a low fixed rate, however many workers there are: a turn makes at most one call, and a rest follows it.
import { randomUUID } from "node:crypto";
import { type DispatchRecord, REFRESH_OUTCOMES, refreshRules, type Source } from "@hookwell/core";
import { type Database, endTurn, type Holding, holdTurn, type Keyring, readBasis } from "@hookwell/db";
import type { Queues } from "@hookwell/queue";
import type { BackgroundLoop, Log } from "@hookwell/service";
import { pause } from "@hookwell/service";
import { Counter, type Registry } from "prom-client";
import { askVendor, CALL_TIMEOUT_MS } from "./ask-vendor.ts";
import { findRefreshRule, planNextCheck, waitBeforeAskingMs } from "./back-off.ts";
import { type DueCheck, dropCheck, findDueCheck, settleCheck } from "./planned-checks.ts";
import { type StuckSearch, searchStuckEntities, takeRefreshTurn } from "./search-stuck.ts";
import { storeAnswer } from "./store-answer.ts";

/** Five calls a second for each source. */
const CALL_INTERVAL_MS = 200;

/** Longer than a call and the wait before it. */
const TURN_MS = CALL_TIMEOUT_MS + 10_000;

/** A page of the search takes Postgres some ten milliseconds. */
const SEARCH_PAGE = 20_000;

/** So that a turn stays short when many entities have moved on since they were planned. */
const MAX_DROPS_PER_TURN = 100;

export interface RefreshParts extends Holding {
  sql: Database;
  keyring: Keyring;
  queues: Queues;
  /** The deploy under which this worker may dispatch each source. */
  readings: { deploys: ReadonlyMap<string, number>; deployOf(source: string): number | undefined };
  /** Where relative secret files are. */
  directory: string;
  log: Log;
  registry: Registry;
  report(source: string, records: DispatchRecord[]): void;
}

const between = (least: number, value: number, most: number) => Math.min(Math.max(value, least), most);

function refreshSource(source: Source, parts: RefreshParts, calls: Counter): BackgroundLoop {
  const { sql, keyring, queues, readings, directory, log, stopping } = parts;
  const rules = refreshRules(source);
  const shortestMs = Math.min(...rules.map((rule) => rule.afterMs));
  const search: StuckSearch = {
    rules,
    hasTenantKeys: source.options.tenants?.api !== undefined,
    limit: SEARCH_PAGE,
    restMs: { page: CALL_INTERVAL_MS, pass: between(CALL_INTERVAL_MS, shortestMs / 4, 300_000) },
  };

  async function refresh(check: DueCheck, entity: NonNullable<DueCheck["entity"]>, signal: AbortSignal): Promise<void> {
    const event = await readBasis(sql, keyring, entity.state.eventId);
    await pause(waitBeforeAskingMs(entity.state, Date.now()), signal);
    if (signal.aborted) return;
    const answer = await askVendor(source, directory, { entity, event, signal });
    // The call was cut off, which is not the vendor's fault. The check stays due for another worker.
    if (signal.aborted) return;

    const asked = { ref: check.ref, state: entity.state, deploy: readings.deploys.get(source.name) ?? 0 };
    const stored =
      "problem" in answer
        ? { outcome: answer, records: [], runs: [] }
        : await storeAnswer(sql, keyring, source, asked, answer);
    queues.wakeHandlers(stored.runs);
    parts.report(source.name, stored.records);
    const result = planNextCheck(
      check,
      findRefreshRule(source, entity.kind, entity.state.status)?.afterMs,
      stored.outcome,
    );
    await settleCheck(sql, check, result);

    const { outcome, problem } = result;
    calls.inc({ source: source.name, outcome });
    if (problem) log.warn({ source: source.name, eventId: entity.state.eventId, problem }, "a refresh failed");
    for (const { eventId } of stored.records) log.info({ source: source.name, eventId }, "refreshed");
  }

  /** Makes at most one call. Returns whether anything was due. */
  async function refreshNext(signal: AbortSignal): Promise<boolean> {
    for (let drops = 0; drops < MAX_DROPS_PER_TURN; drops++) {
      const check = await findDueCheck(sql, source.name);
      if (!check) return false;
      const { entity, requestedAt, isOutdated } = check;
      const isStuck = entity && !isOutdated && findRefreshRule(source, entity.kind, entity.state.status);
      if (entity && !entity.isErased && (isStuck || requestedAt)) {
        await refresh(check, entity, signal);
        break;
      }
      await dropCheck(sql, check);
    }
    return true;
  }

  async function runOnce(): Promise<boolean> {
    if (readings.deployOf(source.name) === undefined) return false;
    const turn = { name: "refresh", source: source.name, holder: randomUUID(), leaseMs: TURN_MS };
    const taken = await takeRefreshTurn(sql, turn);
    if (!taken) return false;
    let hasMore = false;
    await holdTurn(parts, turn, async (signal) => {
      if (taken.searchAfter !== undefined) hasMore = await searchStuckEntities(sql, turn, taken.searchAfter, search);
      if (await refreshNext(signal)) hasMore = true;
    }).finally(() => endTurn(sql, turn, hasMore ? CALL_INTERVAL_MS : 0));
    if (hasMore) await pause(CALL_INTERVAL_MS + 1, stopping);
    return hasMore;
  }

  for (const outcome of REFRESH_OUTCOMES) calls.inc({ source: source.name, outcome }, 0);
  return { everyMs: between(CALL_INTERVAL_MS, shortestMs / 2, 1000), runOnce };
}

/** One loop for each source that has the `refresh` option. */
export function refreshLoops(sources: readonly Source[], parts: RefreshParts): BackgroundLoop[] {
  const refreshed = sources.filter((source) => refreshRules(source).length > 0);
  if (refreshed.length === 0) return [];
  const calls = new Counter({
    name: "hookwell_refreshes_total",
    help: "Questions to a vendor's API about a stuck entity, by outcome.",
    labelNames: ["source", "outcome"],
    registers: [parts.registry],
  });
  return refreshed.map((source) => refreshSource(source, parts, calls));
}
