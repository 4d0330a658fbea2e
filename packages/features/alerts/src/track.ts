// Turns what the checks see, every few seconds, into one message when a condition starts and one when it ends. It is
// pure. A condition that keeps coming back must stay away for longer each time before it counts as ended, so however
// fast it flaps, it settles into one open alert.
import { MINUTE_MS } from "@hookwell/core";
import { type Condition, keyOf } from "./alert.ts";
import type { Observation } from "./conditions.ts";

/** How long a condition must be absent to end: after its first start, its second, and so on. */
const SETTLE_MS = [10_000, 5 * MINUTE_MS, 30 * MINUTE_MS, 60 * MINUTE_MS];
/** After this long without it, a condition's next start counts as its first. */
const REMEMBER_MS = 120 * MINUTE_MS;
/** After a longer pause between checks, nobody knows what held in the meantime. */
const LONGEST_PAUSE_MS = 2 * MINUTE_MS;

interface Tracked {
  /** As last seen. */
  condition: Condition;
  /** Set while the alert is open. */
  startedAtMs?: number;
  /** The deployment's name when the alert opened. Under a later name, its end would not close the incident. */
  deployment?: string;
  /** Since when the checks have disagreed with the alert: present while it is closed, or absent while it is open. */
  changingSinceMs?: number;
  recentStarts: number;
  endedAtMs?: number;
}

export interface Tracking {
  checkedAtMs: number;
  byKey: Record<string, Tracked>;
}

export interface Transition {
  type: "started" | "resolved";
  condition: Condition;
  startedAtMs: number;
  deployment: string;
}

export const hasOpenAlert = ({ byKey }: Tracking) => Object.values(byKey).some((one) => one.startedAtMs !== undefined);

function step(before: Tracked, isPresent: boolean, nowMs: number, deployment: string): [Tracked, Transition?] {
  const { condition, startedAtMs, recentStarts, changingSinceMs = nowMs } = before;
  const isOpen = startedAtMs !== undefined;
  if (isPresent === isOpen) return [{ ...before, changingSinceMs: undefined }];

  const neededMs = isOpen ? (SETTLE_MS[Math.min(recentStarts, SETTLE_MS.length) - 1] as number) : condition.confirmMs;
  if (nowMs - changingSinceMs < neededMs) return [{ ...before, changingSinceMs }];
  if (isOpen) {
    return [
      { condition, recentStarts, endedAtMs: nowMs },
      { type: "resolved", condition, startedAtMs, deployment: before.deployment ?? deployment },
    ];
  }
  return [
    { condition, recentStarts: recentStarts + 1, startedAtMs: changingSinceMs, deployment },
    { type: "started", condition, startedAtMs: changingSinceMs, deployment },
  ];
}

const isWorthKeeping = ({ startedAtMs, changingSinceMs, endedAtMs }: Tracked, nowMs: number) =>
  startedAtMs !== undefined || changingSinceMs !== undefined || nowMs - (endedAtMs ?? -Infinity) < REMEMBER_MS;

export function track(
  before: Tracking,
  { conditions, hidden, isPartial }: Observation,
  nowMs: number,
  { deployment, isOnSchedule }: { deployment: string; isOnSchedule?: boolean },
) {
  const present = new Map(conditions.map((condition) => [keyOf(condition), condition]));
  // Drains may check only every hour, and would never confirm a start or an end if each pause began it afresh.
  const wasPaused = !isOnSchedule && Math.abs(nowMs - before.checkedAtMs) > LONGEST_PAUSE_MS;
  const tracking: Tracking = { checkedAtMs: nowMs, byKey: {} };
  const transitions: Transition[] = [];

  for (const key of new Set([...Object.keys(before.byKey), ...present.keys()])) {
    const known = before.byKey[key];
    const condition = (present.get(key) ?? known?.condition) as Condition;
    const isHidden = hidden.includes(key) || (isPartial && !present.has(key) && condition.code !== "not_checked");
    const tracked: Tracked = { recentStarts: 0, ...known, condition };
    if (wasPaused || isHidden) tracked.changingSinceMs = undefined;
    const [after, transition] = isHidden ? [tracked] : step(tracked, present.has(key), nowMs, deployment);
    if (isWorthKeeping(after, nowMs)) tracking.byKey[key] = after;
    if (transition) transitions.push(transition);
  }
  return { tracking, transitions };
}
