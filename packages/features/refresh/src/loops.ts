// Asks the vendor about the entities that have had a notice, are in doubt, or have stayed in a status for too long. The
// vendor's rate limit is shared with the user's own app, so calls are made at a low fixed rate, however many workers there
// are: a turn reads a few notices' entities and makes at most one other call, and a rest follows it.
import { randomUUID } from "node:crypto";
import { canAsk, MINUTE_MS, REFRESH_OUTCOMES, refreshRules, type Source } from "@hookwell/core";
import { type Duty, endTurn, type Holding, holdTurn } from "@hookwell/db";
import { pause } from "@hookwell/service";
import { Counter, type Registry } from "prom-client";
import { CALL_TIMEOUT_MS } from "./ask-vendor.ts";
import { findDueCheck, hasUnplannedConflicts, planConflicts } from "./planned-checks.ts";
import { type CheckParts, runCheck } from "./run-check.ts";
import { runNotices } from "./run-notices.ts";
import { hasRefreshWork, type StuckSearch, searchStuckEntities, takeRefreshTurn } from "./search-stuck.ts";

/** Five turns a second for each source. */
const CALL_INTERVAL_MS = 200;

/** Longer than a call and the work around it. */
const TURN_MS = CALL_TIMEOUT_MS + 10_000;

/** A page of the search takes Postgres some ten milliseconds. */
const SEARCH_PAGE = 20_000;

/** So that a turn stays short when many checks turn out to need no call. */
const MAX_CHECKS_PER_TURN = 100;

export interface RefreshParts extends Omit<Holding, "sql">, CheckParts {
  /** The deploy under which this worker may dispatch each source. */
  readings: { deployOf(source: string): number | undefined };
  registry: Registry;
}

const between = (least: number, value: number, most: number) => Math.min(Math.max(value, least), most);

function refreshSource(source: Source, parts: RefreshParts, calls: Counter): Duty {
  const { sql, readings, stopping } = parts;
  const rules = refreshRules(source);
  const shortestMs = Math.min(...rules.map((rule) => rule.afterMs));
  const search: StuckSearch = {
    rules,
    hasTenantKeys: source.options.tenants?.api !== undefined,
    limit: SEARCH_PAGE,
    restMs: { page: CALL_INTERVAL_MS, pass: between(CALL_INTERVAL_MS, shortestMs / 4, 300_000) },
  };

  /** Makes at most one call. Returns whether anything was due. */
  async function refreshNext(signal: AbortSignal): Promise<boolean> {
    for (let checks = 0; checks < MAX_CHECKS_PER_TURN && !signal.aborted; checks++) {
      const check = await findDueCheck(sql, source.name);
      if (!check) return false;
      const outcome = await runCheck(parts, source, check, signal);
      if (!outcome) continue;
      calls.inc({ source: source.name, outcome });
      break;
    }
    return true;
  }

  const rest = () => pause(CALL_INTERVAL_MS + 1, stopping).then(() => true);

  async function runOnce(): Promise<boolean> {
    if (readings.deployOf(source.name) === undefined) return false;
    const turn = { name: "refresh", source: source.name, holder: randomUUID(), leaseMs: TURN_MS };
    const taken = await takeRefreshTurn(sql, turn, { searches: rules.length > 0 });
    if (!taken) return false;
    // A drain that gave up here would end with this work undone, and report nothing as remaining.
    if (taken === "resting") return rest();
    let hasMore = false;
    await holdTurn(parts, turn, async (signal) => {
      if (taken.searchAfter !== undefined) hasMore = await searchStuckEntities(sql, turn, taken.searchAfter, search);
      const [noticed, wasDue] = await Promise.all([runNotices(parts, source, signal), refreshNext(signal)]);
      for (const outcome of noticed ?? []) calls.inc({ source: source.name, outcome });
      if (noticed || wasDue) hasMore = true;
    }).finally(() => endTurn(sql, turn, hasMore ? CALL_INTERVAL_MS : 0));
    return hasMore && rest();
  }

  for (const outcome of REFRESH_OUTCOMES) calls.inc({ source: source.name, outcome }, 0);
  const isDue = () => hasRefreshWork(source.name, rules.length > 0);
  return { everyMs: between(CALL_INTERVAL_MS, shortestMs / 2, 1000), isDue, runOnce };
}

/** The loops of the sources that can ask their vendor. */
export function refreshLoops(sources: readonly Source[], parts: RefreshParts): Duty[] {
  const refreshed = sources.filter(canAsk);
  if (refreshed.length === 0) return [];
  const calls = new Counter({
    name: "hookwell_refreshes_total",
    help: "Questions to a vendor's API about an entity that had a notice, or is stuck or in doubt, by outcome.",
    labelNames: ["source", "outcome"],
    registers: [parts.registry],
  });
  return refreshed.flatMap((source) => [
    refreshSource(source, parts, calls),
    { everyMs: MINUTE_MS, isDue: () => hasUnplannedConflicts(source), runOnce: () => planConflicts(parts.sql, source) },
  ]);
}
