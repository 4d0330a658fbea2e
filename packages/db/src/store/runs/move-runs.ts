// A run carries the key of the subscription that it was made for, and a worker claims only runs with its own handler's
// key. So no handler gets an event that it does not subscribe to. When a deploy changes a subscription, the waiting runs
// that fit the new one are moved to it. The others stay where they are, and are reported as stranded.

import {
  isTimer,
  NO_RUN,
  REFRESHED_TYPE,
  type RunId,
  type Source,
  TASK_KEY,
  TIMER_PREFIX,
  type Timer,
} from "@hookwell/core";
import { type Column, gt, lt, ne, type SQL } from "drizzle-orm";
import { type Database, type Queryable, retryingConflicts } from "../../connect.ts";
import { lockHandler, type RegisteredHandler } from "../../definitions/handlers.ts";
import { limitIdleTime, PREFER_INDEXES } from "../../planner.ts";
import { runs } from "../../schema/runs.ts";
import { d, e, h, n, r } from "../../sql/aliases.ts";
import { allOf, exactTime, isAnyOf, isIn, isInUnindexed, NOW } from "../../sql/conditions.ts";
import { aliasOf, type Fragment, fragment } from "../../sql/fragment.ts";
import { arrayOf, assignments, fields, insertSelect, list, pick, rowsAs } from "../../sql/lists.ts";
import type { Keyring } from "../content/keyring.ts";
import { IS_ENTITY_OF_EVENT } from "../entities/entity-names.ts";
import { followStays } from "../timers/follow-stays.ts";
import { IS_LATEST_RUN } from "./run-conditions.ts";
import { keyOfNextRun } from "./run-key.ts";

const PAGE = 1000;

type MovedState = "scheduled" | "pending";

/** A place among a handler's waiting runs, in the order of their indexes. */
export interface MovePosition {
  subscription: string;
  /** False for every scheduled run, because their index has no lanes. */
  background: boolean;
  dueAt: string;
  id: RunId;
}

/** A condition on `r` and `h`: an `onEvery` attempt is under way although the handler is now an `onLatest`. */
const IS_OVERTAKEN = fragment`
  ${isIn(r.state, "running")} and ${r.entityRef} is null and ${r.subscription} <> ${TASK_KEY}
    and ${r.handler} = ${h.name} and ${h.entityKind} is not null and ${h.timer} is null`;

/** A condition on `r`: it is an `onEvery` run that waited while the handler became an `onLatest` with a newer state. */
const IS_SET_ASIDE = fragment`${isIn(r.state, "superseded")} and ${r.entityRef} is null and ${r.entityVersion} is not null`;

const hasRun = (condition: Fragment) =>
  fragment`exists (select from ${r} where ${r.handler} = ${h.name} and ${condition} offset 0)`;

const hasOther = (state: MovedState) => fragment`(
  ${hasRun(fragment`${isIn(r.state, state)} and ${r.subscription} < ${h.subscription}`)}
    or ${hasRun(fragment`${isIn(r.state, state)} and ${r.subscription} > ${h.subscription}`)}
)`;

/** A condition on `h`: it has runs to move. It costs a few index lookups. */
const IS_CHANGED = fragment`
  ${hasOther("pending")} or (${h.timer} is not null and ${hasOther("scheduled")})
    or ${hasRun(IS_OVERTAKEN)} or (${h.entityKind} is null and ${hasRun(IS_SET_ASIDE)})`;

export const HAS_CHANGED_HANDLERS = fragment<boolean>`exists (select from ${h} where ${IS_CHANGED})`;

export async function findChangedHandlers(sql: Database): Promise<string[]> {
  const [, rows] = await sql.batch([
    sql`select ${PREFER_INDEXES}`,
    sql`select ${fields({ name: h.name })} from ${h} where ${IS_CHANGED}`,
  ]);
  return rows.map((row) => row.name);
}

function readPage(tx: Queryable, { handler, key, timer }: RegisteredHandler, after: MovePosition) {
  const place = list(r.subscription, r.background, r.dueAt, r.id);
  const indexes = {
    pending: {
      order: place,
      lane: r.background,
      start: fragment`${after.subscription}, ${after.background}::bool, ${exactTime(after.dueAt)}`,
    },
    scheduled: {
      order: list(r.subscription, r.dueAt, r.id),
      lane: fragment`false`,
      start: fragment`${after.subscription}, ${exactTime(after.background ? "infinity" : after.dueAt)}`,
    },
  };
  // A task fits nothing else, and a timer fits only another timer.
  const mayFit = allOf(
    ne(r.subscription, TASK_KEY),
    !timer && fragment`not starts_with(${r.subscription}, ${TIMER_PREFIX})`,
  );
  const side = (state: MovedState, isOnSide: SQL) => {
    const { order, lane, start } = indexes[state];
    return fragment`(
      select ${r.subscription}, ${lane} as ${runs.background}, ${r.dueAt}, ${r.id} from ${r}
      where ${isIn(r.state, state)} and ${r.handler} = ${handler} and ${isOnSide} and ${mayFit}
        and (${order}) > (${start}, ${after.id}::bigint)
      order by ${order} limit ${PAGE}
    )`;
  };
  const others = (state: MovedState) =>
    fragment`${side(state, lt(r.subscription, key))} union all ${side(state, gt(r.subscription, key))}`;
  return tx`
    select ${fields({ ...pick(r, "subscription", "background", "id"), dueAt: fragment<string>`${r.dueAt}::text` })}
    from (${others("pending")} ${timer ? fragment`union all ${others("scheduled")}` : fragment``}) r
    order by ${place} limit ${PAGE}`;
}

const other = aliasOf(runs, "other");

/** A condition on `r`: another run has given its event to the handler, or is about to. */
const IS_REPEAT = fragment`not ${r.replay} and exists (
  select from ${other}
  where ${other.eventId} = ${r.eventId} and ${other.handler} || '' = ${r.handler} and ${other.id} <> ${r.id} and (
    ${isInUnindexed(other.state, "running", "done")} or (${isInUnindexed(other.state, "pending")} and not ${IS_LATEST_RUN})
  )
)`;

const pendingUnless = (isDropped: Fragment) => ({
  state: fragment`case when ${isDropped} then 'superseded' else 'pending' end`,
  endedAt: fragment`case when ${isDropped} then now() end`,
});

async function moveToOnEvery(tx: Queryable, { source, patterns, key }: RegisteredHandler, ids: readonly RunId[]) {
  const isSubscribed = fragment`(
    select ${e.source} = ${source} and exists (
      select from unnest(${patterns}::text[]) as pattern where case
        when pattern = '*' then ${e.type} <> ${REFRESHED_TYPE}
        when right(pattern, 1) = '*' then starts_with(${e.type}, left(pattern, -1))
        else ${e.type} = pattern
      end
    ) from ${e} where ${e.id} = ${r.eventId}
  )`;
  const isDropped = fragment`${r.entityRef} is not null and ${IS_REPEAT}`;
  const moved = await tx
    .update(r)
    .set({ subscription: key, entityRef: null, entityVersion: null, ...pendingUnless(isDropped) })
    .where(allOf(isAnyOf(r.id, ids), isInUnindexed(r.state, "pending"), isSubscribed));
  return moved.count;
}

/** Makes a page of the runs that were set aside wait again, once their handler is an `onEvery` again. */
async function bringBack(tx: Queryable, handler: string) {
  const page = fragment`select ${r.id} from ${r} where ${IS_SET_ASIDE} and ${r.handler} = ${handler} limit ${PAGE}`;
  const endedAt = fragment`case when ${IS_REPEAT} then ${r.endedAt} end`;
  const brought = await tx
    .update(r)
    .set({ ...pendingUnless(IS_REPEAT), endedAt, entityVersion: null })
    .where(fragment`${r.id} = any (array(${page}))`);
  return brought.count;
}

/**
 * Each entity that had a waiting run gets one for its newest state. The runs for its older events are set aside under
 * their own subscription, so that a rollback loses none. An `onEvery` attempt under way loses its claim.
 */
async function moveToOnLatest(tx: Queryable, definition: RegisteredHandler, ids: readonly RunId[]) {
  const { handler, source, entityKind, key } = definition;
  const overtaken = fragment`array(select ${r.id} from ${r}, ${h} where ${h.name} = ${handler} and ${IS_OVERTAKEN})`;
  const fitting = await tx`
    select ${fields({ id: r.id, ref: n.ref })} from ${r}
    join ${e} on ${e.id} = ${r.eventId} join ${d} on ${d.eventId} = ${r.eventId} join ${n} on ${IS_ENTITY_OF_EVENT}
    where ${r.id} = any (${arrayOf(r.id, ids)} || ${overtaken}) and ${n.source} = ${source} and ${n.kind} = ${entityKind}
    order by ${n.ref} for share of n`;
  const given = rowsAs("given", fitting, { id: r.id, ref: n.ref });
  const isOlder = fragment`(${r.entityRef} is null and ${r.eventId} <> ${n.eventId})`;
  const isRunning = isInUnindexed(r.state, "running");
  const changes = assignments(runs, {
    ...pendingUnless(fragment`${isOlder} or (${r.entityRef} is null and ${IS_REPEAT})`),
    subscription: fragment`case when ${isOlder} then ${r.subscription} else ${key} end`,
    entityRef: fragment`case when not ${isOlder} then coalesce(${r.entityRef}, ${n.ref}) end`,
    entityVersion: fragment`coalesce(${r.entityVersion}, ${n.version})`,
    attempts: fragment`${r.attempts} - (${isRunning})::int`,
    dueAt: fragment`case when ${isRunning} then now() else ${r.dueAt} end`,
  });
  const moved = await tx`
    update ${r} set ${changes} from ${given} join ${n} on ${n.ref} = ${given.ref}
    where ${r.id} = ${given.id} and (${isInUnindexed(r.state, "pending")} or (${isRunning} and ${r.entityRef} is null))
    returning ${fields({ ref: n.ref, state: r.state, background: r.background })}`;
  const replaced = moved.filter(({ state }) => state === "superseded");
  const refs = replaced.map(({ ref }) => ref);
  const liveRefs = replaced.filter((run) => !run.background).map(({ ref }) => ref);
  const background = fragment<boolean>`not ${isAnyOf(n.ref, liveRefs)}`;
  const isForNewest = fragment`${r.eventId} = ${n.eventId} and ${r.handler} || '' = ${handler}`;
  const lacksRun = fragment`${isAnyOf(n.ref, refs)} and not exists (
    select from ${r} where ${isForNewest} and ${isInUnindexed(r.state, "pending", "running", "done")}
  )`;
  await tx`${reviveRuns(key)} from ${n} where ${isForNewest} and ${MAY_HAVE_COMMITTED} and ${lacksRun}`;
  await tx`${createLatestRuns({ handler, subscription: key, background })} from ${n} where ${lacksRun}`;
  return moved.length;
}

/** The start of a statement that gives the newest state of each entity `n` a run. */
export function createLatestRuns(
  owner: Record<"handler" | "subscription", string | Column> & { background?: boolean | SQL<boolean> },
) {
  const run = { ...owner, eventId: n.eventId, tenant: n.tenant, entityRef: n.ref, entityVersion: n.version };
  return insertSelect(runs, { ...run, idempotencyKey: keyOfNextRun(run) });
}

/** A condition on `r`: it is running or unsettled, and nobody has cancelled it. */
export const MAY_HAVE_COMMITTED = fragment`${r.claim} is not null and not ${isInUnindexed(r.state, "cancelled")}`;

/**
 * The start of a statement that makes `r` the run for the newest state of `n`. Use it before `createLatestRuns` on a run
 * that may have committed, because a new run would repeat its effect. This one starts only if settling finds no receipt.
 */
export function reviveRuns(subscription: string | Column) {
  return fragment`update ${r} set ${assignments(runs, {
    state: "pending",
    subscription,
    tenant: n.tenant,
    entityRef: n.ref,
    entityVersion: n.version,
    attempts: fragment`greatest(${r.attempts} - 1, 0)`,
    dueAt: NOW,
    endedAt: null,
  })}`;
}

/** What a worker has that can read events. */
export interface MoveTools {
  keyring: Keyring;
  sources: readonly Source[];
}

/** A timer gets the time that the new statuses and `afterMs` give its stay. If they leave it out, it waits for a rollback. */
async function moveToOnStuck(tx: Queryable, timer: Timer, ids: readonly RunId[], { keyring, sources }: MoveTools) {
  const fitting = await tx`
    select ${fields({ ref: n.ref })} from ${n}
    where ${n.ref} = any (array(select ${r.entityRef} from ${r} where ${isAnyOf(r.id, ids)}))
      and ${n.source} = ${timer.source} and ${n.kind} = ${timer.entityKind}
      and ${isAnyOf(n.status, timer.timer.statuses)}
    order by ${n.ref} for share`;
  const refs = fitting.map(({ ref }) => ref);
  await followStays(tx, timer, refs, {
    keyring,
    source: sources.find(({ name }) => name === timer.source),
    starts: "none",
  });
  const isMoved = fragment`${r.subscription} = ${timer.key} or ${isInUnindexed(r.state, "superseded")}`;
  return (
    await tx
      .select({ id: r.id })
      .from(r)
      .where(allOf(isAnyOf(r.id, ids), isMoved))
  ).length;
}

const START: MovePosition = { subscription: "", background: false, dueAt: "-infinity", id: NO_RUN };

/** Looks at the next page of a handler's runs of other subscriptions. `next` is undefined after the last one. */
export function moveRuns(sql: Database, handler: string, tools: MoveTools, after = START) {
  async function move(tx: Queryable): Promise<{ moved: number; next?: MovePosition }> {
    await tx`select ${PREFER_INDEXES}, ${limitIdleTime()}`;
    const definition = await lockHandler(tx, handler);
    if (!definition) return { moved: 0 };
    const brought = definition.entityKind === null ? await bringBack(tx, handler) : 0;
    if (brought > 0) return { moved: brought, next: after };
    const page = await readPage(tx, definition, after);
    const ids = page.map(({ id }) => id);
    const moved = isTimer(definition)
      ? await moveToOnStuck(tx, definition, ids, tools)
      : await (definition.entityKind === null ? moveToOnEvery : moveToOnLatest)(tx, definition, ids);
    return { moved, next: page[PAGE - 1] };
  }
  return retryingConflicts(() => sql.transaction(move));
}
