// One turn of a source's catch-up schedule: it starts a pass, or continues the one that another turn left unfinished.
// The cursor advances only after the last page, so a crash or a failure can repeat work but never skip an event.
import { randomUUID } from "node:crypto";
import type { Source } from "@hookwell/core";
import {
  type CatchUpPass,
  type Database,
  endTurn,
  type Holding,
  holdTurn,
  type Keyring,
  renewTurn,
} from "@hookwell/db";
import { type Log, VendorApiError } from "@hookwell/service";
import type { CatchUpMetrics } from "./metrics.ts";
import { nextPeriod, readReach } from "./period.ts";
import { type CatchUpJob, cursorSettings, listPage, storeMissing } from "./recover-page.ts";
import {
  type CatchUpState,
  type CatchUpTurn,
  completeCatchUpPass,
  failCatchUpPass,
  recordCatchUpGap,
  saveCatchUpPass,
  takeCatchUpTurn,
  turnNameOf,
} from "./schedules.ts";

const FIRST_RETRY_MS = 30_000;

/** The most of a vendor's `Retry-After` that is honoured, so that a wrong header cannot end the schedule. */
const LONGEST_WAIT_MS = 6 * 60 * 60 * 1000;

export interface Schedule {
  source: Source;
  everyMs: number;
  keyDays: number;
}

export interface PassParts extends Holding {
  sql: Database;
  keyring: Keyring;
  leaseMs: number;
  directory: string;
  log: Log;
  metrics: CatchUpMetrics;
}

async function openPass(schedule: Schedule, { sql, log }: PassParts, turn: CatchUpTurn, state: CatchUpState) {
  const { source, everyMs, keyDays } = schedule;
  const settings = cursorSettings(source);
  // Without a cursor there is no work to save, so the period is brought up to date.
  if (state.pass?.cursor && state.pass.settings === settings) return state.pass;
  const { gap, ...period } = nextPeriod(state, everyMs, await readReach(sql, source, keyDays));
  if (gap) {
    log.warn({ source: source.name, ...gap }, "catch-up can no longer reach a period that it had not listed");
    await recordCatchUpGap(sql, turn, gap);
  }
  return { ...period, settings, listed: 0, recovered: state.pass?.recovered ?? 0, unrecoverable: 0 };
}

/** Does nothing unless a pass is due and no other worker is making it. */
export async function runPassIfDue(schedule: Schedule, parts: PassParts): Promise<void> {
  const { source, everyMs, keyDays } = schedule;
  const { sql, keyring, leaseMs, directory, log, metrics } = parts;
  const turn = { ...turnNameOf(source.name), holder: randomUUID(), leaseMs };
  const state = await takeCatchUpTurn(sql, turn);
  if (!state) return;
  const pass: CatchUpPass = await openPass(schedule, parts, turn, state);

  async function readPages(signal: AbortSignal): Promise<void> {
    const { sinceMs, untilMs } = pass;
    const job: CatchUpJob = { sql, keyring, source, keyDays, directory, signal, sinceMs, untilMs, recentCursors: [] };
    do {
      const page = await listPage(job, pass.cursor);
      await storeMissing(job, page, async ({ recovered, unrecoverable }) => {
        pass.recovered += recovered;
        pass.unrecoverable += unrecoverable;
        metrics.recovered(source.name, recovered);
      });
      if (job.accounts) {
        const { isProven, hasConnected } = job.accounts;
        await renewTurn(sql, turn, JSON.stringify({ isProven, hasConnected }));
      }
      pass.listed += page.listed;
      pass.cursor = page.next;
      if (pass.cursor && !(await saveCatchUpPass(sql, turn, pass))) return;
    } while (pass.cursor);
    await completeCatchUpPass(sql, turn, pass, everyMs);
    const { listed, recovered, unrecoverable } = pass;
    const level = recovered + unrecoverable > 0 ? "warn" : "debug";
    log[level]({ source: source.name, listed, recovered, unrecoverable }, "catch-up completed a pass");
  }

  async function fail({ message, temporary, waitMs = 0 }: VendorApiError, failures: number): Promise<void> {
    metrics.failed(source.name);
    log.warn({ source: source.name, problem: message }, "catch-up failed, and will try again");
    // The vendor may have refused a cursor that has expired, so the next turn starts from the first page.
    const kept = temporary ? pass : { ...pass, cursor: undefined };
    const backOffMs = Math.min(FIRST_RETRY_MS * 2 ** failures, everyMs);
    await failCatchUpPass(sql, turn, kept, Math.max(backOffMs, Math.min(waitMs, LONGEST_WAIT_MS)), message);
  }

  await holdTurn(parts, turn, (signal) =>
    readPages(signal).catch(async (error) => {
      if (signal.aborted) return endTurn(sql, turn, 0);
      if (error instanceof VendorApiError) return fail(error, state.failures);
      parts.onError(error);
      return fail(new VendorApiError("Events could not be stored. See the worker's log.", { temporary: true }), 0);
    }),
  );
}
