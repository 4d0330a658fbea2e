// The longer SQL behind the filters in event-filter.ts.

import { matchesType, normalizeSubject, type RunState } from "@hookwell/core";
import type { Condition } from "@hookwell/db";
import {
  allOf,
  d,
  dispatchedAmong,
  e,
  eventsView,
  type Fragment,
  fields,
  fragment,
  i,
  idsNaming,
  isIn,
  type Queryable,
  r,
  readHasher,
  type StoredSubjects,
  sharingEntityWith,
} from "@hookwell/db";

export const EVENT_STATES = ["pending", "done", "dead"] as const;

export type EventState = (typeof EVENT_STATES)[number];

/** A query for each type, in the column `stored`. In most collations a prefix cannot use the index, but these steps can. */
export const storedTypes = () => fragment`
  with recursive types (stored) as (
    select min(${e.type}) from ${e}
    union all
    select (select min(${e.type}) from ${e} where ${e.type} > stored) from types where stored is not null
  )
  select stored from types where stored is not null`;

export async function readStoredTypes(sql: Queryable): Promise<string[]> {
  const rows = await sql`select ${fields({ type: fragment<string>`stored` })} from (${storedTypes()}) types`;
  return rows.map((row) => row.type);
}

/** The stored types that match, or undefined for every type. */
export async function readTypes(sql: Queryable, patterns: readonly string[]): Promise<string[] | undefined> {
  if (patterns.includes("*")) return undefined;
  if (!patterns.some((pattern) => pattern.endsWith("*"))) return [...patterns];
  return (await readStoredTypes(sql)).filter((type) => matchesType(patterns, type));
}

/** The state of `e`, as the public view has it. */
export const stateOfEvent = () =>
  fragment<EventState>`(select ${eventsView.state} from ${eventsView} where ${eventsView.id} = ${e.id})`;

/** Filters by the view's `state`. The partial indexes decide most events, so the view is consulted for only a few. */
export function hasState(state: EventState): Fragment {
  const withRun = (of: RunState) => fragment`${r.eventId} from ${r} where ${isIn(r.state, of)}`;
  if (state === "pending") {
    return fragment`${e.id} in (
      select ${i.eventId} from ${i} union all select ${withRun("pending")} union all select ${withRun("running")}
    )`;
  }
  const byView = fragment`${stateOfEvent()} = ${state}`;
  // In order, so that a page can stop at its last row.
  if (state === "dead") {
    return fragment`${e.id} in (select distinct ${withRun("dead")} order by ${r.eventId} desc) and ${byView}`;
  }
  // Inside `is false`, Postgres hashes the set once where that fits in memory, and otherwise asks its indexes.
  const lacksRun = (of: RunState) => fragment`exists (select ${withRun(of)} and ${r.eventId} = ${e.id}) is false`;
  return fragment`
    exists (select from ${i} where ${i.source} = ${e.source} and ${i.eventId} = ${e.id}) is false
    and ${lacksRun("pending")} and ${lacksRun("running")} and (${lacksRun("dead")} or ${byView})`;
}

/** The conditions are on `r`. The handler `*` stands for any. */
export function hasRun(handler: string, ...conditions: Condition[]): Fragment {
  const wanted = allOf(...conditions, handler !== "*" && fragment`${r.handler} = ${handler}`);
  return fragment`${e.id} in (select ${r.eventId} from ${r} where ${wanted})`;
}

export interface SubjectFilter extends StoredSubjects {
  /** Also the events that an erasure would take because they share an entity with those that name the subject. */
  withEntities?: boolean;
}

export async function readStoredSubject(sql: Queryable, typed: string): Promise<SubjectFilter> {
  const subject = normalizeSubject(typed);
  return { subjects: [subject], hashes: [(await readHasher(sql)).subject(subject)] };
}

/** A condition on `d`. An erased event is nobody's. */
export function isOfSubject(subject: SubjectFilter): Fragment {
  const named = idsNaming(subject);
  const others =
    subject.withEntities && fragment`|| array(select ${d.eventId} from ${sharingEntityWith(dispatchedAmong(named))})`;
  return fragment`${d.eventId} = any (${named} ${others || fragment``}) and not ${d.erased}`;
}
