import { expect, test } from "vitest";
import { parseRetryAfterMs, retryDelayMs } from "./retry.ts";

const policy = { attempts: 2000, delayMs: 1000, maxDelayMs: 10_000 };
const range = (attempt, rest) => [0, 0.9999].map((random) => retryDelayMs(policy, { attempt, ...rest }, random));

test("the delay doubles, with jitter that stays between its floor and its cap", () => {
  expect([1, 2, 3, 5, 1999].map((attempt) => range(attempt))).toEqual([
    [1000, 1250],
    [2000, 2500],
    [4000, 5000],
    [8000, 10_000],
    [8000, 10_000],
  ]);
});

test("the last attempt and a permanent error have no next", () => {
  expect([...range(2000, { requestedDelayMs: 5 }), ...range(1, { permanent: true })]).toEqual(Array(4).fill(undefined));
});

test("a requested delay is kept as it is, within what a timer can count", () => {
  expect(range(1, { requestedDelayMs: 60_000 })).toEqual([60_000, 60_000]);
  expect(range(1, { requestedDelayMs: -1 })).toEqual([0, 0]);
  expect(range(1, { requestedDelayMs: Number.POSITIVE_INFINITY })[0]).toBe(30 * 86_400_000);
});

test("Retry-After is seconds or a date", () => {
  const now = Date.parse("2026-03-01T10:00:00Z");
  const headers = ["7", "Sun, 01 Mar 2026 10:00:30 GMT", "Sun, 01 Mar 2026 09:00:00 GMT", "-1", "soon", null];
  expect(headers.map((header) => parseRetryAfterMs(header, now))).toEqual([
    7000,
    30_000,
    0,
    ...Array(3).fill(undefined),
  ]);
});
