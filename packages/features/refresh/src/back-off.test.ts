import { expect, test } from "vitest";
import { planNextCheck } from "./back-off.ts";

const HOUR_MS = 3_600_000;
const fresh = { unchanged: 0, failures: 0, requestedAt: null };
const stuck = (afterMs) => ({ afterMs, isInDoubt: false });
const unchanged = { outcome: "unchanged" };

test("the wait doubles while the answer is unchanged, up to a day", () => {
  let check = fresh;
  const hours = Array.from({ length: 7 }, () => {
    check = { ...check, ...planNextCheck(check, stuck(HOUR_MS), unchanged) };
    return check.nextInMs / HOUR_MS;
  });
  expect(hours).toEqual([1, 2, 4, 8, 16, 24, 24]);
  expect(planNextCheck({ ...fresh, unchanged: 5000 }, stuck(48 * HOUR_MS), unchanged).nextInMs).toBe(48 * HOUR_MS);
  expect(planNextCheck({ ...fresh, requestedAt: "now" }, stuck(HOUR_MS), unchanged).unchanged).toBe(0);
});

test("a doubt outlasts an outage, and is tried again at least every minute, but ends if the entity is gone", () => {
  const after = (failures, failure) =>
    planNextCheck({ ...fresh, failures }, { afterMs: undefined, isInDoubt: true }, { problem: "No.", ...failure });
  expect([0, 1, 30].map((failures) => after(failures, { affects: "key" }))).toMatchObject([
    { isInDoubt: true, nextInMs: 1000 },
    { isInDoubt: true, nextInMs: 2000 },
    { isInDoubt: true, nextInMs: 60_000 },
  ]);
  expect(after(0, { affects: "entity", isGone: true }).isInDoubt).toBe(false);
});
