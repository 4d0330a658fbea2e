import { expect, test } from "vitest";
import { followTrend, isFailing, successWeight } from "./failure-trend.ts";

const NEW = { lead: 0, sample: [], hasSucceeded: false };
const failed = (runId, attempt = 1) => ({ runId: String(runId), attempt, atMs: 0, kind: "Error" });
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).flat();
const follow = (trend, outcomes) => followTrend(trend, outcomes, 1000);
const attemptsOf = (runs, count) => times(count, (n) => times(runs, (run) => failed(run, n + 1)));

test.for([
  ["every run fails", times(50, failed), true],
  ["a deploy breaks a handler that had a long good record", [100_000, failed(1), failed(2)], true],
  ["the only run that it ever had fails", [failed(1)], true],
  ["four runs in five fail", times(40, (n) => (n % 5 === 0 ? 1 : failed(n))), true],
  ["one run fails again and again after healthy ones", [20, ...attemptsOf(1, 15)], false],
  ["one run fails again and again before a healthy one", [...attemptsOf(1, 15), 1], false],
  ["two runs fail again and again before two healthy ones", [...attemptsOf(2, 15), 2], false],
  ["one run in five fails", times(41, (n) => (n % 5 === 0 ? failed(n) : 1)), false],
  ["one run succeeds in an outage", [...times(50, failed), 1], true],
  ["a burst of successes comes among more failures", [...times(60, failed), 25], true],
  ["most runs of an outage succeed when they are retried", [...attemptsOf(50, 8), 30 * successWeight(9)], false],
  ["only retries fail after a recovery", [100, failed(1, 7), failed(2, 7)], true],
])("%s", ([, outcomes, expected]) => {
  expect(isFailing(follow(NEW, outcomes).trend)).toBe(expected);
});

test("twenty successes end a long outage, once nothing has failed for a minute", () => {
  const { trend } = follow(NEW, times(5000, failed));
  const isFailingAfter = (successes, ms) => isFailing(followTrend(trend, [successes], ms).trend);
  expect([isFailingAfter(20, 59_000), isFailingAfter(19, 61_000), isFailingAfter(20, 61_000)]).toEqual([
    true,
    true,
    false,
  ]);
});

test("a handler whose runs all succeed on their second attempt never fails for long", () => {
  const { trend } = follow(NEW, times(5, failed));
  expect(
    follow(
      trend,
      times(10, (n) => [failed(n + 5), successWeight(2)]),
    ).isUnbroken,
  ).toBe(false);
});

test("the time counts on only while the handler has been failing throughout", () => {
  const failing = follow(NEW, [5, failed(1), failed(2)]);
  expect(failing.isUnbroken).toBe(false);
  expect(follow(failing.trend, [failed(3), 1]).isUnbroken).toBe(true);
  expect(follow(failing.trend, [2, failed(3), failed(4)]).isUnbroken).toBe(false);
  const withOneLeft = { ...failing.trend, sample: [failed(1)] };
  expect(follow(withOneLeft, [failed(9)]).isUnbroken).toBe(false);
});
