import { expect, test } from "vitest";
import { followTrend, isFailing } from "./failure-trend.ts";

const NEW = { lead: 0, sample: [], hasSucceeded: false };
const failed = (runId) => ({ runId: String(runId), kind: "Error" });
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).flat();

test.for([
  ["every run fails", times(50, failed), true],
  ["a deploy breaks a handler that had a long good record", [100_000, failed(1), failed(2)], true],
  ["the only run that it ever had fails", [failed(1)], true],
  ["four runs in five fail", times(40, (n) => (n % 5 === 0 ? 1 : failed(n))), true],
  ["one run fails again and again after healthy ones", [20, ...times(15, () => failed(1))], false],
  ["one run fails again and again before a healthy one", [...times(15, () => failed(1)), 1], false],
  ["one run in five fails", times(41, (n) => (n % 5 === 0 ? failed(n) : 1)), false],
  ["twenty runs succeed after a long outage", [...times(5000, failed), 20], false],
  ["one run succeeds in an outage", [...times(50, failed), 1], true],
])("%s", ([, outcomes, expected]) => {
  expect(isFailing(followTrend(NEW, outcomes).trend)).toBe(expected);
});

test("the time counts on only while the handler has been failing throughout", () => {
  const failing = followTrend(NEW, [5, failed(1), failed(2)]);
  expect(failing.isUnbroken).toBe(false);
  expect(followTrend(failing.trend, [failed(3), 1]).isUnbroken).toBe(true);
  expect(followTrend(failing.trend, [2, failed(3), failed(4)]).isUnbroken).toBe(false);
  const withOneLeft = { ...failing.trend, sample: [failed(1)] };
  expect(followTrend(withOneLeft, [failed(9)]).isUnbroken).toBe(false);
});
