// A run carries the key of the subscription that it was made for, and a worker claims only runs with its own handler's
// key. So no handler gets an event that it does not subscribe to. When a deploy changes a subscription, the waiting runs
// that fit the new one are moved to it. The others stay where they are, and are reported as stranded.
import { REFRESHED_TYPE } from "@hookwell/core";
import { type Database, type Queryable, retryingConflicts } from "../../connect.ts";
import { lockHandler, type RegisteredHandler } from "../../definitions/handlers.ts";
import { preferIndexes } from "../../planner.ts";
import { isEntityOfEvent } from "../entities/hold-entities.ts";
import { isLatestRun } from "./run-conditions.ts";

const PAGE = 1000;

/** A place among a handler's pending runs, in the order of their index. */
export interface MovePosition {
  subscription: string;
  dueAt: string;
  id: string;
}

/** A condition on `runs r`: an `onEvery` attempt is under way although the handler is now an `onLatest`. */
const isOvertaken = (sql: Queryable) => sql`
  r.state = 'running' and r.entity_ref is null and r.handler = h.name and h.entity_kind is not null`;

/** A condition on `runs r`: it is an `onEvery` run that waited while the handler became an `onLatest` with a newer state. */
const isSetAside = (sql: Queryable) =>
  sql`r.state = 'superseded' and r.entity_ref is null and r.entity_version is not null`;

/** The handlers that have runs to move. It costs a few index lookups for each handler. */
export async function findChangedHandlers(sql: Database): Promise<string[]> {
  const pending = () => sql`select from hookwell_private.runs r where r.state = 'pending' and r.handler = h.name`;
  const [, rows] = await sql.batch([
    sql`select ${preferIndexes(sql)}`,
    sql<{ name: string }[]>`
      select name from hookwell_private.handlers h
      where exists (${pending()} and r.subscription < h.subscription offset 0)
        or exists (${pending()} and r.subscription > h.subscription offset 0)
        or exists (select from hookwell_private.runs r where ${isOvertaken(sql)} offset 0)
        or (h.entity_kind is null and exists (
          select from hookwell_private.runs r where ${isSetAside(sql)} and r.handler = h.name offset 0
        ))`,
  ]);
  return rows.map((row) => row.name);
}

function readPage(tx: Queryable, { handler, key }: RegisteredHandler, after: MovePosition) {
  const side = (comparison: "<" | ">") => tx`(
    select subscription, due_at, id from hookwell_private.runs
    where state = 'pending' and handler = ${handler} and subscription ${tx.unsafe(comparison)} ${key}
      and (subscription, due_at, id) > (${after.subscription}, ${after.dueAt}::text::timestamptz, ${after.id}::bigint)
    order by subscription, due_at, id limit ${PAGE}
  )`;
  return tx<MovePosition[]>`
    select subscription, due_at::text as "dueAt", id from (${side("<")} union all ${side(">")}) page
    order by subscription, due_at, id limit ${PAGE}`;
}

/** A condition on `runs r`: another run has given its event to the handler, or is about to. */
const isRepeat = (tx: Queryable) => tx`not r.replay and exists (
  select from hookwell_private.runs other
  where other.event_id = r.event_id and other.handler || '' = r.handler and other.id <> r.id
    and (other.state || '' in ('running', 'done') or (other.state || '' = 'pending' and not ${isLatestRun(tx)}))
)`;

async function moveToOnEvery(tx: Queryable, { source, patterns, key }: RegisteredHandler, ids: readonly string[]) {
  const isDropped = tx`r.entity_ref is not null and ${isRepeat(tx)}`;
  const moved = await tx`
    update hookwell_private.runs r
    set subscription = ${key}, entity_ref = null, entity_version = null,
      state = case when ${isDropped} then 'superseded' else 'pending' end, ended_at = case when ${isDropped} then now() end
    where r.id = any (${ids}::bigint[]) and r.state || '' = 'pending' and (
      select e.source = ${source} and exists (
        select from unnest(${patterns}::text[]) as pattern where case
          when pattern = '*' then e.type <> ${REFRESHED_TYPE}
          when right(pattern, 1) = '*' then starts_with(e.type, left(pattern, -1))
          else e.type = pattern
        end
      ) from hookwell_private.events e where e.id = r.event_id
    )`;
  return moved.count;
}

/** Makes a page of the runs that were set aside wait again, once their handler is an `onEvery` again. */
async function bringBack(tx: Queryable, handler: string) {
  const brought = await tx`
    update hookwell_private.runs r set entity_version = null,
      state = case when ${isRepeat(tx)} then state else 'pending' end, ended_at = case when ${isRepeat(tx)} then ended_at end
    where r.id = any (array(
      select id from hookwell_private.runs r where ${isSetAside(tx)} and handler = ${handler} limit ${PAGE}
    ))`;
  return brought.count;
}

/**
 * Each entity that had a waiting run gets one for its newest state. The runs for its older events are set aside under
 * their own subscription, so that a rollback loses none. An `onEvery` attempt under way loses its claim.
 */
async function moveToOnLatest(tx: Queryable, definition: RegisteredHandler, ids: readonly string[]) {
  const { handler, source, entityKind, key } = definition;
  const fitting = await tx<{ id: string; ref: string }[]>`
    select r.id, n.ref from hookwell_private.runs r
    join hookwell_private.events e on e.id = r.event_id
    join hookwell_private.dispatches d on d.event_id = r.event_id
    join hookwell_private.entities n on ${isEntityOfEvent(tx)}
    where r.id = any (${ids}::bigint[] || array(
      select r.id from hookwell_private.runs r, hookwell_private.handlers h where h.name = ${handler} and ${isOvertaken(tx)}
    )) and n.source = ${source} and n.kind = ${entityKind}
    order by n.ref for share of n`;
  const isOlder = tx`r.entity_ref is null and r.event_id <> n.event_id`;
  const isDropped = tx`${isOlder} or (r.entity_ref is null and ${isRepeat(tx)})`;
  const moved = await tx<{ ref: string; state: string }[]>`
    update hookwell_private.runs r
    set subscription = case when ${isOlder} then r.subscription else ${key} end, claim = null,
      entity_ref = case when not (${isOlder}) then coalesce(r.entity_ref, n.ref) end,
      entity_version = coalesce(r.entity_version, n.version),
      attempts = r.attempts - (r.state = 'running')::int,
      due_at = case when r.state = 'running' then now() else r.due_at end,
      state = case when ${isDropped} then 'superseded' else 'pending' end, ended_at = case when ${isDropped} then now() end
    from unnest(${fitting.map(({ id }) => id)}::bigint[], ${fitting.map(({ ref }) => ref)}::bigint[]) as given (id, ref)
    join hookwell_private.entities n on n.ref = given.ref
    where r.id = given.id and (r.state || '' = 'pending' or (r.state || '' = 'running' and r.entity_ref is null))
    returning n.ref, r.state`;
  const refs = moved.filter(({ state }) => state === "superseded").map(({ ref }) => ref);
  await tx`
    insert into hookwell_private.runs (event_id, handler, subscription, tenant, entity_ref, entity_version)
    select n.event_id, ${handler}, ${key}, n.tenant, n.ref, n.version from hookwell_private.entities n
    where n.ref = any (${refs}::bigint[]) and not exists (
      select from hookwell_private.runs r
      where r.event_id = n.event_id and r.handler || '' = ${handler} and r.state || '' in ('pending', 'running', 'done')
    )`;
  return moved.length;
}

const START: MovePosition = { subscription: "", dueAt: "-infinity", id: "0" };

/** Looks at the next page of a handler's runs of other subscriptions. `next` is undefined after the last one. */
export function moveRuns(sql: Database, handler: string, after = START) {
  async function move(tx: Queryable): Promise<{ moved: number; next?: MovePosition }> {
    await tx`select ${preferIndexes(tx)}, set_config('idle_in_transaction_session_timeout', '10s', true)`;
    const definition = await lockHandler(tx, handler);
    if (!definition) return { moved: 0 };
    const brought = definition.entityKind === null ? await bringBack(tx, handler) : 0;
    if (brought > 0) return { moved: brought, next: after };
    const page = await readPage(tx, definition, after);
    const ids = page.map(({ id }) => id);
    const moved = await (definition.entityKind === null ? moveToOnEvery : moveToOnLatest)(tx, definition, ids);
    return { moved, next: page[PAGE - 1] };
  }
  return retryingConflicts(() => sql.transaction(move));
}
