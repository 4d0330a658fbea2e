import { allOf, catchUps, fragment, isAnyOf, pick, type Queryable, type RowOf, secondsSince } from "@hookwell/db";
import { type Column, type GetColumnData, isNull } from "drizzle-orm";

export const YESTERDAY = fragment<Date>`(now() - interval '1 day')`;

/** What a pass has found is null again a day after the last pass that added to it. */
const ifRecent = <Found extends Column>(found: Found, foundAt: Column) =>
  fragment<GetColumnData<Found> | null>`case when ${foundAt} > ${YESTERDAY} then ${found} end`;

export const recentCount = (count: Column, foundAt: Column) =>
  fragment<number>`coalesce(${ifRecent(count, foundAt)}, 0)`;

const STATUS = {
  ...pick(catchUps, "source", "everyMs", "coveredUntil", "lastPassAt", "lastListed", "lastRecovered"),
  ...pick(catchUps, "failures", "problem"),
  secondsSincePass: secondsSince(fragment`coalesce(${catchUps.lastPassAt}, ${catchUps.switchedOnAt})`),
  recovered: recentCount(catchUps.recovered, catchUps.recoveredAt),
  unrecoverable: recentCount(catchUps.unrecoverable, catchUps.unrecoverableAt),
  gapSince: ifRecent(catchUps.gapSince, catchUps.gapFoundAt),
  gapUntil: ifRecent(catchUps.gapUntil, catchUps.gapFoundAt),
};

export type CatchUpStatus = RowOf<typeof STATUS>;

/** The schedules of these sources that are switched on. */
export async function readCatchUps(sql: Queryable, sources: readonly string[]): Promise<CatchUpStatus[]> {
  return sql
    .select(STATUS)
    .from(catchUps)
    .where(allOf(isAnyOf(catchUps.source, sources), isNull(catchUps.switchedOffAt)))
    .orderBy(catchUps.source);
}
