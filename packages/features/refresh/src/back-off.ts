// Decides when the vendor is asked. Every wait doubles, so an entity that never moves costs about one call a day.
import { DAY_MS, type EntityState, MINUTE_MS, REFRESH_MARGIN_MS, refreshRules, type Source } from "@hookwell/core";
import type { CheckResult, DueCheck } from "./planned-checks.ts";

const SECOND_NS = 1_000_000_000n;

/** How long the result of a check stays on the entity's page when no further check is planned. */
const RESULT_KEPT_MS = 10 * MINUTE_MS;

const KEY_PAUSE = { firstMs: 1000, longestMs: 5 * MINUTE_MS };

/** A call that gave no status. */
export interface CallFailure {
  problem: string;
  /** Whether calls about other entities would fail too, as with a wrong key or an outage. */
  affectsKey: boolean;
  retryAfterMs?: number;
}

/** The rule that covers an entity in this status. */
export const findRefreshRule = (source: Source, kind: string, status: string | null) =>
  refreshRules(source).find((rule) => rule.kind === kind && status !== null && rule.statuses.includes(status));

/**
 * How long to wait before asking. Where times are in whole seconds, a later change in the same second has the same time
 * as the current state, and would lose to a refresh. Once that second is over, the answer includes such a change.
 */
export function waitBeforeAskingMs({ changedAtNs }: Pick<EntityState, "changedAtNs">, nowMs: number): number {
  const leftMs = Number((changedAtNs + SECOND_NS) / 1_000_000n) - nowMs;
  return changedAtNs % SECOND_NS === 0n && leftMs > 0 && leftMs <= 1000 + REFRESH_MARGIN_MS ? leftMs : 0;
}

const doubled = (firstMs: number, times: number, longestMs: number) =>
  Math.min(firstMs * 2 ** Math.min(times, 40), Math.max(firstMs, longestMs));

type Counts = Pick<DueCheck, "unchanged" | "failures" | "keyFailures" | "requestedAt">;

/** `afterMs` is undefined for an entity that no rule covers, and that only an operator asked about. */
export function planNextCheck(
  check: Counts,
  afterMs: number | undefined,
  result: Exclude<CheckResult["outcome"], "failed"> | CallFailure,
): CheckResult {
  const { unchanged, failures, keyFailures } = check;
  if (typeof result === "string") {
    const isStillStuck = afterMs !== undefined && (result === "unchanged" || result === "outdated");
    if (!isStillStuck) return { outcome: result, unchanged: 0, failures: 0, nextInMs: RESULT_KEPT_MS };
    // An operator who presses the button five times must not put the next check off by a day.
    const step = check.requestedAt === null ? 1 : 0;
    return { outcome: result, unchanged: unchanged + step, failures: 0, nextInMs: doubled(afterMs, unchanged, DAY_MS) };
  }

  const retryAfterMs = Math.min(result.retryAfterMs ?? 0, DAY_MS);
  const pauseMs = Math.max(doubled(KEY_PAUSE.firstMs, keyFailures, KEY_PAUSE.longestMs), retryAfterMs);
  // During an outage the key's pause spaces the calls out. The entity itself is not at fault, and should not wait long.
  const longestMs = result.affectsKey ? 60 * MINUTE_MS : DAY_MS;
  return {
    outcome: "failed",
    problem: result.problem,
    unchanged,
    failures: failures + 1,
    nextInMs: afterMs === undefined ? RESULT_KEPT_MS : doubled(Math.min(afterMs, MINUTE_MS), failures, longestMs),
    pause: result.affectsKey ? { ms: pauseMs, retryAfterMs } : undefined,
  };
}
