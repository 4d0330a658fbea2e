// One turn of a source's catch-up schedule: it starts a pass, or continues the one that another turn left unfinished.
// The cursor advances only after the last page, so a crash or a failure can repeat work but never skip an event.
import { randomUUID } from "node:crypto";
import type { Source } from "@hookwell/core";
import * as db from "@hookwell/db";
import { type Log, loop, pause } from "@hookwell/service";
import { CatchUpError } from "./catch-up-error.ts";
import type { CatchUpMetrics } from "./metrics.ts";
import { nextPeriod } from "./period.ts";
import { listPage, storeMissing } from "./recover-page.ts";
import {
  type CatchUpPass,
  type CatchUpState,
  type CatchUpTurn,
  completeCatchUpPass,
  endCatchUpTurn,
  recordCatchUpGap,
  renewCatchUpTurn,
  saveCatchUpPass,
  takeCatchUpTurn,
} from "./schedules.ts";

const FIRST_RETRY_MS = 30_000;

/** The most of a vendor's `Retry-After` that is honoured, so that a wrong header cannot end the schedule. */
const LONGEST_WAIT_MS = 6 * 60 * 60 * 1000;

export interface Schedule {
  source: Source;
  everyMs: number;
  keyDays: number;
}

export interface PassParts {
  sql: db.Database;
  keyring: db.Keyring;
  leaseMs: number;
  directory: string;
  log: Log;
  metrics: CatchUpMetrics;
  stopping: AbortSignal;
  onError(error: unknown): void;
}

async function openPass(schedule: Schedule, { sql, log }: PassParts, turn: CatchUpTurn, state: CatchUpState) {
  const { source, everyMs, keyDays } = schedule;
  const { types, hook } = source.options.catchUp ?? {};
  const settings = JSON.stringify([source.provider.name, types, hook]);
  // Without a cursor there is no work to save, so the period is brought up to date.
  if (state.pass?.cursor && state.pass.settings === settings) return state.pass;
  const keysPrunedUntilMs = await db.readKeysPrunedUntilMs(sql, source.name);
  const reach = { keyDays, keysPrunedUntilMs, historyDays: source.provider.listEvents?.historyDays };
  const { gap, ...period } = nextPeriod({ ...state, everyMs }, reach, state.nowMs);
  if (gap) {
    log.warn({ source: source.name, ...gap }, "catch-up can no longer reach a period that it had not listed");
    await recordCatchUpGap(sql, turn, gap);
  }
  return { ...period, settings, listed: 0, recovered: state.pass?.recovered ?? 0, unrecoverable: 0 };
}

/** Keeps the turn while `work` runs. Its signal is aborted if the turn is lost or the worker stops. */
async function holding(parts: PassParts, turn: CatchUpTurn, work: (signal: AbortSignal) => Promise<void>) {
  const { sql, leaseMs, stopping, onError } = parts;
  const ended = new AbortController();
  const { signal } = ended;
  const end = () => ended.abort();
  stopping.addEventListener("abort", end);
  if (stopping.aborted) end();
  const renewing = pause(leaseMs / 3, signal).then(() =>
    loop({ everyMs: leaseMs / 3, signal, onError }, async () => {
      if (!(await renewCatchUpTurn(sql, turn))) end();
    }),
  );
  try {
    await work(signal);
  } finally {
    end();
    stopping.removeEventListener("abort", end);
    await renewing;
  }
}

/** Does nothing unless a pass is due and no other worker is making it. */
export async function runPassIfDue(schedule: Schedule, parts: PassParts): Promise<void> {
  const { source, everyMs, keyDays } = schedule;
  const { sql, keyring, leaseMs, directory, log, metrics } = parts;
  const turn = { source: source.name, holder: randomUUID(), leaseMs };
  const state = await takeCatchUpTurn(sql, turn);
  if (!state) return;
  const pass: CatchUpPass = await openPass(schedule, parts, turn, state);

  async function readPages(signal: AbortSignal): Promise<void> {
    const { sinceMs, untilMs } = pass;
    const job = { sql, keyring, source, keyDays, directory, signal, sinceMs, untilMs, recentCursors: [] };
    do {
      const page = await listPage(job, pass.cursor);
      await storeMissing(job, page, async ({ recovered, unrecoverable }) => {
        pass.recovered += recovered;
        pass.unrecoverable += unrecoverable;
        metrics.recovered(source.name, recovered);
      });
      pass.listed += page.listed;
      pass.cursor = page.next;
      if (pass.cursor && !(await saveCatchUpPass(sql, turn, pass))) return;
    } while (pass.cursor);
    await completeCatchUpPass(sql, turn, pass, everyMs);
    const { listed, recovered, unrecoverable } = pass;
    const level = recovered + unrecoverable > 0 ? "warn" : "debug";
    log[level]({ source: source.name, listed, recovered, unrecoverable }, "catch-up completed a pass");
  }

  async function fail({ message, temporary, waitMs = 0 }: CatchUpError, failures: number): Promise<void> {
    metrics.failed(source.name);
    log.warn({ source: source.name, problem: message }, "catch-up failed, and will try again");
    // The vendor may have refused a cursor that has expired, so the next turn starts from the first page.
    await saveCatchUpPass(sql, turn, temporary ? pass : { ...pass, cursor: undefined });
    const backOffMs = Math.min(FIRST_RETRY_MS * 2 ** failures, everyMs);
    await endCatchUpTurn(sql, turn, Math.max(backOffMs, Math.min(waitMs, LONGEST_WAIT_MS)), message);
  }

  await holding(parts, turn, (signal) =>
    readPages(signal).catch(async (error) => {
      if (signal.aborted) return endCatchUpTurn(sql, turn, 0);
      if (error instanceof CatchUpError) return fail(error, state.failures);
      parts.onError(error);
      await fail(new CatchUpError("Events could not be stored. See the worker's log.", { temporary: true }), 0);
    }),
  );
}
