// Judges by a sample whether a source's events still read as they did, where reading them all would take too long.
import type { EventId, Source } from "@hookwell/core";
import { type Database, events, fields, fragment, type Keyring, type Queryable, withCustomPlan } from "@hookwell/db";
import { rereadPage } from "./kept-events.ts";
import { hasChanged, type Reindexing, type Rereading } from "./rules/reread.ts";
import { findDifferences } from "./scan-events.ts";

export interface SampleSize {
  ends: number;
  run: number;
  /** How many pages of a few megabytes may be read. */
  pages: number;
}

/** About 500 events, so that doctor and a worker's start stay quick however many are stored. */
export const QUICK_SAMPLE: SampleSize = { ends: 100, run: 15, pages: 1 };

/** Some of a source's events, in random order: the first and last `ends` of them, and twenty runs of `run` between. */
export async function sampleEventIds(sql: Queryable, source: string, { ends, run }: { ends: number; run: number }) {
  const { id } = events;
  const ofSource = fragment`select ${id} from ${events} where ${events.source} = ${source}`;
  const query = sql`
    with ends as ((${ofSource} order by ${id} limit ${ends}) union (${ofSource} order by ${id} desc limit ${ends}))
    select ${fields({ id })} from (
      table ends
      union
      select some_events.* from (select min(${id}) as low, max(${id}) as high from ends) span, generate_series(1, 20) nth,
        lateral (${ofSource} and ${id} >= low + (high - low) * nth / 21 order by ${id} limit ${run}) some_events
    ) sample order by md5(${id}::text)`;
  return (await withCustomPlan(sql, query)).map((row) => row.id);
}

/** Whether a sample of the source's events has another type, subject, tenant or entity than was recorded. */
export async function readsDifferently(
  sql: Queryable,
  keyring: Keyring,
  source: Source,
  toleratedUntilId: EventId,
): Promise<boolean> {
  const ids = await sampleEventIds(sql, source.name, QUICK_SAMPLE);
  const page = await rereadPage(sql, keyring, { source, dropsEvents: false }, ids);
  return page.events.some((event) => {
    // The other failures need not mean a change: a key may be missing, or the tenant in a header that is not stored.
    const fails = event.unreadable === "entity" && BigInt(event.eventId) > BigInt(toleratedUntilId);
    return fails || event.relabelled || hasChanged(event);
  });
}

export const byOperator = (source: Source): Reindexing => ({ source, dropsEvents: true });

/** Compares some of a source's events with what is recorded about them. */
export async function compareSample(sql: Database, keyring: Keyring, source: Source, size: SampleSize) {
  const found = { relabelled: 0, different: 0, events: [] as Rereading[], outdated: [] as Rereading[] };
  let ids = await sampleEventIds(sql, source.name, size);
  for (let page = 0; page < size.pages && ids.length > 0; page++) {
    const kept = await rereadPage(sql, keyring, byOperator(source), ids.slice(0, 1000));
    const { outdated, relabelled } = await findDifferences(sql, keyring, byOperator(source), kept.events);
    found.events.push(...kept.events);
    found.outdated.push(...outdated);
    found.relabelled += relabelled.length;
    found.different += new Set([...outdated, ...relabelled]).size;
    ids = ids.slice(kept.ids.length);
  }
  return found;
}
