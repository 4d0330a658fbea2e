// A backfill shares Postgres, and perhaps a CPU, with live events. While deliveries arrive, it rests between its pages.
import { setTimeout as sleep } from "node:timers/promises";
import { type EventId, NO_EVENT } from "@hookwell/core";
import { type Database, e, fields, fragment, isIn, onlyRow, PREFER_INDEXES } from "@hookwell/db";

/** The rest, as a multiple of the time that storing the page took. */
const REST_FACTOR = 4;

/** A delivery slows the backfill for this long, because others usually follow. */
const SLOW_FOR_MS = 2000;

/** Returns a function to call after each page, with the time that storing it took. */
export function createPacer(sql: Database): (storedInMs: number) => Promise<void> {
  let seenId: EventId | null = null;
  let slowUntil = 0;
  return async (storedInMs) => {
    const news = {
      newestId: fragment<EventId | null>`(select max(${e.id}) from ${e})`,
      hasDelivery: fragment<boolean>`
        exists (select from ${e} where ${e.id} > ${seenId}::bigint and ${isIn(e.origin, "delivery")})`,
    };
    const [, rows] = await sql.batch([sql`select ${PREFER_INDEXES}`, sql`select ${fields(news)}`]);
    const { newestId, hasDelivery } = onlyRow(rows);
    seenId = newestId ?? NO_EVENT;
    if (hasDelivery) slowUntil = performance.now() + SLOW_FOR_MS;
    if (performance.now() < slowUntil) await sleep(Math.min(REST_FACTOR * storedInMs, SLOW_FOR_MS));
  };
}
