// Works out from a source's past how long it may be silent. One long gap, such as the days between a test delivery and
// going live, or an outage, must not excuse later silences. Nights and weekends must, because they recur.
import { DAY_MS, groupBy, HOUR_MS } from "@hookwell/core";

/** An hour in which a source had deliveries. */
export interface ActiveHour {
  /** Its start. */
  atMs: number;
  /** The minutes in it that had a delivery. */
  minutes: number;
  /** The longest gap that began in it, and has ended. */
  gapMs: number;
}

export const SHORTEST_QUIET_MS = HOUR_MS;

/** If deliveries come at random, a gap of this many median gaps happens once in about 30,000. */
const MEDIAN_GAPS = 15;

const WEEK_MS = 7 * DAY_MS;

/** Of two middle values it takes the lower, so that one exception never decides. */
const median = (values: readonly number[]) =>
  values.toSorted((left, right) => left - right)[(values.length - 1) >> 1] ?? 0;

const longestGap = (hours: readonly ActiveHour[]) => Math.max(0, ...hours.map(({ gapMs }) => gapMs));

/** The gap that usually begins at this time of the week, such as on Friday evening. */
function weeklyGap(hours: readonly ActiveHour[], lastMs: number): number {
  const around = (ms: number) => hours.filter(({ atMs }) => Math.abs(atMs - ms) <= DAY_MS / 2);
  const traffic = (some: readonly ActiveHour[]) => some.reduce((sum, { minutes }) => sum + minutes, 0);
  const earlier = [1, 2, 3, 4].map((weeks) => around(lastMs - weeks * WEEK_MS));
  // A week with far less traffic, as before the source went live, says nothing about this one.
  return median(earlier.filter((some) => 4 * traffic(some) >= traffic(around(lastMs))).map(longestGap));
}

/** `hours` is oldest first, and ends with that of the last delivery. */
export function longestUsualSilenceMs(hours: readonly ActiveHour[]): number {
  const [first, last] = [hours[0], hours.at(-1)];
  if (!first || !last) return DAY_MS;
  const days = groupBy(hours, ({ atMs }) => Math.floor((last.atMs - atMs) / DAY_MS));
  const nightly = median([...days.values()].map(longestGap));
  const byChance = Math.min(MEDIAN_GAPS * median(hours.map(({ gapMs }) => gapMs)), 2 * longestGap(hours));
  // Until it has delivered on a few days, nobody knows whether it sleeps at night.
  const atLeast = days.size < 3 ? DAY_MS : SHORTEST_QUIET_MS;
  return Math.max(atLeast, byChance, 2 * nightly, 2 * weeklyGap(hours, last.atMs));
}
