import { expect, test } from "vitest";
import { planNextCheck, waitBeforeAskingMs } from "./back-off.ts";

const HOUR_MS = 3_600_000;
const fresh = { unchanged: 0, failures: 0, keyFailures: 0, requestedAt: null };

test("the wait doubles while the answer is unchanged, up to a day", () => {
  let check = fresh;
  const hours = Array.from({ length: 7 }, () => {
    check = { ...check, ...planNextCheck(check, HOUR_MS, "unchanged") };
    return check.nextInMs / HOUR_MS;
  });
  expect(hours).toEqual([1, 2, 4, 8, 16, 24, 24]);
  expect(planNextCheck({ ...fresh, unchanged: 5000 }, 48 * HOUR_MS, "unchanged").nextInMs).toBe(48 * HOUR_MS);
  expect(planNextCheck({ ...fresh, requestedAt: "now" }, HOUR_MS, "unchanged").unchanged).toBe(0);
});

test("a failure of the key pauses it for at least the vendor's Retry-After, and a missing entity pauses nothing", () => {
  const pauseOf = (keyFailures, failure) => planNextCheck({ ...fresh, keyFailures }, HOUR_MS, failure).pause?.ms;
  expect([0, 1, 2, 30].map((times) => pauseOf(times, { affectsKey: true }))).toEqual([1000, 2000, 4000, 300_000]);
  expect(pauseOf(0, { affectsKey: true, retryAfterMs: HOUR_MS })).toBe(HOUR_MS);
  expect(pauseOf(0, { affectsKey: true, retryAfterMs: 1e30 })).toBe(24 * HOUR_MS);
  expect(pauseOf(0, { affectsKey: false })).toBeUndefined();
});

test("the vendor is not asked until the second of a whole-second time is over", () => {
  const START_MS = Date.UTC(2026, 0, 1);
  const stateAt = (ms) => ({ changedAtNs: BigInt(ms) * 1_000_000n });
  expect(waitBeforeAskingMs(stateAt(START_MS), START_MS + 300)).toBe(700);
  expect(waitBeforeAskingMs(stateAt(START_MS), START_MS + 1000)).toBe(0);
  expect(waitBeforeAskingMs(stateAt(START_MS + 1), START_MS + 300)).toBe(0);
  expect(waitBeforeAskingMs(stateAt(START_MS + 3_600_000), START_MS)).toBe(0);
});
