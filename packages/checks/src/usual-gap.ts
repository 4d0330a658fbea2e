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

const traffic = (hours: readonly ActiveHour[]) => hours.reduce((sum, { minutes }) => sum + minutes, 0);

/** A period with far less traffic than the latest, as before the source went live, says nothing about it now. */
const gapsOfAlike = (periods: readonly ActiveHour[][], latest: readonly ActiveHour[]) =>
  periods.filter((some) => 4 * traffic(some) >= traffic(latest)).map(longestGap);

/** The gap that usually begins at this time of the week, such as on Friday evening. */
function weeklyGap(hours: readonly ActiveHour[], lastMs: number): number {
  const around = (weeks: number) => hours.filter(({ atMs }) => Math.abs(atMs - lastMs + weeks * WEEK_MS) <= DAY_MS / 2);
  const gaps = gapsOfAlike([1, 2, 3, 4].map(around), around(0));
  // What has happened only once is believed only if it may be a weekend.
  return median(gaps.filter((ms) => gaps.length > 1 || ms < 3 * DAY_MS));
}

/** `hours` is oldest first, and ends with that of the last delivery. */
export function longestUsualSilenceMs(hours: readonly ActiveHour[]): number {
  const [first, last] = [hours[0], hours.at(-1)];
  if (!first || !last) return DAY_MS;
  const days = groupBy(hours, ({ atMs }) => Math.floor((last.atMs - atMs) / DAY_MS));
  const nights = gapsOfAlike([...days.values()], days.get(0) ?? []);
  const byChance = Math.min(MEDIAN_GAPS * median(hours.map(({ gapMs }) => gapMs)), 2 * longestGap(hours));
  // Until it has delivered on a few days, nobody knows whether it sleeps at night.
  const atLeast = nights.length < 3 ? DAY_MS : SHORTEST_QUIET_MS;
  return Math.max(atLeast, byChance, 2 * median(nights), 1.5 * weeklyGap(hours, last.atMs));
}
