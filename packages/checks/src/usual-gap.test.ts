import { DAY_MS, groupBy, HOUR_MS, MINUTE_MS } from "@hookwell/core";
import { expect, test } from "vitest";
import { longestUsualSilenceMs } from "./usual-gap.ts";

/** Day 0 is a Monday. */
const every = (ms, fromDay, untilDay) =>
  Array.from({ length: Math.ceil(((untilDay - fromDay) * DAY_MS) / ms) }, (_, n) => fromDay * DAY_MS + n * ms);
const busy = (fromDay, untilDay) => every(5 * MINUTE_MS, fromDay, untilDay);
const inOfficeHours = (ms) =>
  ms % (7 * DAY_MS) < 5 * DAY_MS && ms % DAY_MS >= 9 * HOUR_MS && ms % DAY_MS < 17 * HOUR_MS;

function allowedHours(times) {
  const gaps = times.map((ms, index) => ({ ms, gapMs: (times[index + 1] ?? ms) - ms }));
  const hours = [...groupBy(gaps, ({ ms }) => ms - (ms % HOUR_MS))].map(([atMs, some]) => ({
    atMs,
    minutes: some.length,
    gapMs: Math.max(...some.map(({ gapMs }) => gapMs)),
  }));
  return longestUsualSilenceMs(hours) / HOUR_MS;
}

test.for([
  ["three busy days", busy(0, 3)],
  ["a test delivery four days before going live", [0, ...busy(4, 19)]],
  ["that test delivery exactly a week before the last one", [0, ...busy(4, 7)]],
  ["several days of tests", [0, MINUTE_MS, 2 * DAY_MS, 3 * DAY_MS, ...busy(6, 10)]],
  ["an outage of three days", [...busy(0, 10), ...busy(13, 25)]],
  ["an outage at the same time last week", [...busy(0, 14), ...busy(17, 21)]],
])("a source that delivers every five minutes is missed within two hours after %s", ([, times]) => {
  expect(allowedHours(times)).toBeLessThanOrEqual(2);
});

test.for([
  ["two test deliveries and a busy day", [0, 4 * DAY_MS, ...busy(7.2, 8)]],
  ["four test deliveries and two busy days", [...every(3 * DAY_MS, 0, 10), ...busy(12, 14)]],
  ["a session of tests a week before eight busy hours", [...busy(0, 0.125), ...busy(6.66, 7)]],
  ["an outage that began a week before", [...busy(0, 5), ...busy(8, 12)]],
])("it is missed within a day after %s", ([, times]) => {
  expect(allowedHours(times)).toBeLessThanOrEqual(24);
});

test("nights and weekends are excused from the second week on, and a missing working day is not", () => {
  const times = busy(0, 28).filter(inOfficeHours);
  for (const [index, ms] of times.entries()) {
    const gapHours = (times[index + 1] - ms) / HOUR_MS;
    if (gapHours > 1 && ms > 7 * DAY_MS) expect(allowedHours(times.slice(0, index + 1))).toBeGreaterThan(gapHours);
  }
  expect(allowedHours(times.filter((ms) => ms < 16 * DAY_MS))).toBeLessThan(40);
});

test("a daily delivery may be a day late, and a source with no history may be silent for a day", () => {
  expect(allowedHours(every(DAY_MS, 0, 20))).toBe(48);
  expect([allowedHours([0]), allowedHours([]), allowedHours(busy(0, 0.3))]).toEqual([24, 24, 24]);
});

test("deliveries at random times seldom cause a warning", () => {
  let seed = 7;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const times = [0];
  let warnings = 0;
  while (times.length < 600) {
    const last = times.at(-1);
    const gapMs = -Math.log(random()) * 8 * HOUR_MS;
    const month = times.filter((ms) => ms > last - 31 * DAY_MS);
    if (last > 7 * DAY_MS && gapMs / HOUR_MS > allowedHours(month)) warnings++;
    times.push(last + gapMs);
  }
  expect(warnings).toBeLessThanOrEqual(2);
});
