import {
  aliasOf,
  allOf,
  catchUps,
  fragment,
  isAnyOf,
  pick,
  type Queryable,
  type RowOf,
  secondsSince,
  turns,
} from "@hookwell/db";
import { type Column, eq, type GetColumnData, isNull } from "drizzle-orm";

export const TURN = "catch-up";

export const YESTERDAY = fragment<Date>`(now() - interval '1 day')`;

/** What a pass has found is null again a day after the last pass that added to it. */
const ifRecent = <Found extends Column>(found: Found, foundAt: Column) =>
  fragment<GetColumnData<Found> | null>`case when ${foundAt} > ${YESTERDAY} then ${found} end`;

export const recentCount = (count: Column, foundAt: Column) =>
  fragment<number>`coalesce(${ifRecent(count, foundAt)}, 0)`;

const c = aliasOf(catchUps, "c");
const turn = aliasOf(turns, "turn");

const STATUS = {
  ...pick(c, "source", "everyMs", "coveredUntil", "lastPassAt", "lastListed", "lastRecovered"),
  ...pick(c, "failures", "problem"),
  /** Null during a pass, and while one is due. */
  nextPassAt: fragment<Date | null>`
    case when ${turn.holder} is null and ${turn.heldUntil} > now() then ${turn.heldUntil} end`,
  /** For `parseAccounts`. */
  accounts: turn.state,
  secondsSincePass: secondsSince(fragment`coalesce(${c.lastPassAt}, ${c.switchedOnAt})`),
  recovered: recentCount(c.recovered, c.recoveredAt),
  unrecoverable: recentCount(c.unrecoverable, c.unrecoverableAt),
  gapSince: ifRecent(c.gapSince, c.gapFoundAt),
  gapUntil: ifRecent(c.gapUntil, c.gapFoundAt),
};

export type CatchUpStatus = RowOf<typeof STATUS>;

/** The schedules of these sources that are switched on. */
export async function readCatchUps(sql: Queryable, sources: readonly string[]): Promise<CatchUpStatus[]> {
  return sql
    .select(STATUS)
    .from(c)
    .leftJoin(turn, allOf(eq(turn.name, TURN), eq(turn.source, c.source)))
    .where(allOf(isAnyOf(c.source, sources), isNull(c.switchedOffAt)))
    .orderBy(c.source);
}
