// An event may be stored before its key is seeded. The earlier receiver has handled it, so its runs are cancelled. The
// event still counts for its entity, so that an older one which arrives later is stale.
import { type EventId, type EventKey, SEEDED_TYPE, TIMER_PREFIX } from "@hookwell/core";
import { eq, ne, type SQL } from "drizzle-orm";
import { withCustomPlan } from "../../planner.ts";
import { inbox } from "../../schema/events.ts";
import { committedStatuses, runs } from "../../schema/runs.ts";
import { e, i, n, r } from "../../sql/aliases.ts";
import { allOf, COUNT, countWhere, exactTime, isAnyOf, isIn, isInUnindexed, NOW } from "../../sql/conditions.ts";
import { aliasOf, fragment, literal } from "../../sql/fragment.ts";
import { assignments, fields } from "../../sql/lists.ts";
import { onlyRow, type Queryable } from "../../sql/queryable.ts";
import type { SeedPlace } from "../events/seed.ts";
import { UNFINISHED } from "./cancel-runs.ts";
import { isUnsettled } from "./run-conditions.ts";

const other = aliasOf(runs, "other");
const IS_OTHER_OF_ENTITY = fragment`${other.entityRef} = ${r.entityRef} and ${other.handler} = ${r.handler} and ${other.id} <> ${r.id}`;

/**
 * A condition on `r`: it brings an `onLatest` handler up to date. The handler may have written an older state over the
 * earlier receiver's, or there is a conflict, of which that receiver knew nothing.
 */
const CORRECTS_STATE = fragment`exists (
  select from ${n} where ${n.ref} = ${r.entityRef} and ${n.version} = ${r.entityVersion} and (
    ${n.conflict}
    or exists (
      select from ${committedStatuses}
      where ${committedStatuses.entityRef} = ${r.entityRef} and ${committedStatuses.handler} = ${r.handler}
    )
    or exists (select from ${other} where ${IS_OTHER_OF_ENTITY} and ${isIn(other.state, "running")})
    or exists (select from ${other} where ${IS_OTHER_OF_ENTITY} and ${isUnsettled(other)})
  ) offset 0
)`;

const IS_UNFINISHED = isInUnindexed(r.state, ...UNFINISHED);

/** A condition on `r`. A timer is about what follows its event, and an operator has asked for a replay. */
const IS_REPEAT = fragment`(
  ${IS_UNFINISHED} and not ${r.replay} and not starts_with(${r.subscription}, ${TIMER_PREFIX}) and not ${CORRECTS_STATE}
)`;

const cancelRepeats = (ids: readonly EventId[]) => fragment`
  update ${r} set ${assignments(runs, { state: "cancelled", endedAt: NOW })}
  where ${isAnyOf(r.eventId, ids)} and ${IS_REPEAT}`;

/** Where tenants share their keys and none is named, a key counts for the events of all. */
export async function findSeededEvents(sql: Queryable, { source, tenant }: SeedPlace, keys: readonly EventKey[]) {
  const isNamed = allOf(isAnyOf(e.key, keys), eq(e.source, source), tenant && fragment`${e.tenant} || '' = ${tenant}`);
  const query = sql
    .select({ id: e.id })
    .from(e)
    .where(allOf(isNamed, ne(e.type, SEEDED_TYPE)));
  return (await withCustomPlan(sql, query)).map(({ id }) => id);
}

const awaitsMark = (source: string, ids: readonly EventId[]) =>
  fragment`${i.source} = ${source} and ${isAnyOf(i.eventId, ids)} and not ${i.seeded}`;

/** What `stopSeededEvents` would do. One snapshot, so that an event which is dispatched meanwhile is counted once. */
export async function countSeededRuns(sql: Queryable, source: string, ids: readonly EventId[]) {
  const counts = {
    cancelled: countWhere(IS_REPEAT),
    staying: countWhere(fragment`not ${IS_REPEAT}`),
    awaitingDispatch: fragment<number>`(select ${COUNT} from ${i} where ${awaitsMark(source, ids)})`,
  };
  const query = sql`select ${fields(counts)} from ${r} where ${isAnyOf(r.eventId, ids)} and ${IS_UNFINISHED}`;
  return onlyRow(await withCustomPlan(sql, query));
}

/**
 * Cancels the events' runs, or has dispatch do so. A running run loses its claim, because it would be tried again if it
 * failed. `skipped` are the runs that have ended since `countedAt`.
 */
export async function stopSeededEvents(tx: Queryable, source: string, ids: readonly EventId[], countedAt: string) {
  // If a worker is dispatching one of the events, this waits, and the next statement sees its runs.
  const marked = await withCustomPlan(
    tx,
    tx`update ${i} set ${assignments(inbox, { seeded: true })} where ${awaitsMark(source, ids)}`,
  );
  const hasEndedSince = fragment`${r.endedAt} > ${exactTime(countedAt)}
    and (${r.createdAt} <= ${exactTime(countedAt)} or ${isInUnindexed(r.state, "done")})`;
  const countRuns = (condition: SQL) =>
    fragment<number>`(select ${COUNT} from ${r} where ${isAnyOf(r.eventId, ids)} and ${condition})`;
  const counts = {
    cancelled: COUNT,
    running: countWhere(literal("had_started")),
    staying: fragment<number>`${countRuns(IS_UNFINISHED)} - ${COUNT}`,
    skipped: countRuns(fragment`not ${IS_UNFINISHED} and ${hasEndedSince}`),
  };
  const query = tx`
    with cancelled as (${cancelRepeats(ids)} returning ${r.claim} is not null as had_started)
    select ${fields(counts)} from cancelled`;
  return { ...onlyRow(await withCustomPlan(tx, query)), awaitingDispatch: marked.count };
}

/** For dispatch, in the transaction that has made the runs of events that `stopSeededEvents` marked. */
export async function cancelSeededRuns(tx: Queryable, ids: readonly EventId[]): Promise<void> {
  if (ids.length > 0) await tx`${cancelRepeats(ids)}`;
}
