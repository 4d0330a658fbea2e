// Reads the events that decide each entity's state.
import {
  type Candidate,
  type EntityRef,
  type EventId,
  entityKey,
  groupBy,
  type HeldEntity,
  NO_EVENT,
} from "@hookwell/core";
import {
  aliasOf,
  arrayOf,
  d,
  describesEntity,
  dispatches,
  e,
  events,
  fields,
  fragment,
  isAnyOf,
  type Keyring,
  literal,
  n,
  type Queryable,
  reindexQueue,
  rowsAs,
  withCustomPlan,
} from "@hookwell/db";
import { IS_KEPT, KEPT, keptEventOf } from "./kept-events.ts";
import { targetOf } from "./reindex-queue.ts";
import type { EntityHistory } from "./rules/rebuild-entity.ts";
import { type Reindexing, reread } from "./rules/reread.ts";

/**
 * The newest time decides. A few older events are read too, because a provisional status loses to an older one. They are
 * chosen from a window, so that a batch costs the same however long an entity's history is.
 */
const HISTORY = { newest: 4, tied: 20, window: 100 };

type Standing = "stays" | "lost" | "queued";

const queued = aliasOf(reindexQueue, "queued");
const history = aliasOf(dispatches, "history");

function readNewestEvents(sql: Queryable, source: string, refs: readonly EntityRef[], exceptIds: readonly EventId[]) {
  const ofEntity = fragment`
    select ${d.eventId}, ${d.changedAtNs} from ${d}
    where ${describesEntity(n)} and ${d.changedAtNs} is not null and ${d.eventId} <> all (${arrayOf(d.eventId, exceptIds)})
      and (select ${e.source} = ${source} and ${e.tenant} = ${n.tenant} from ${e} where ${e.id} = ${d.eventId})`;
  return withCustomPlan(
    sql,
    sql`
      select ${fields({ ...KEPT, ref: n.ref, standing: literal<Standing>("standing") })}
      from ${n}
      cross join lateral (
        select *, rank() over newest as time_place, row_number() over newest as place from (
          select ${d.eventId}, ${d.changedAtNs}, case
            when not ${IS_KEPT} then 'lost'
            when exists (select from ${queued} where ${queued.eventId} = ${e.id}) then 'queued'
            else 'stays'
          end as standing
          from (
            (${ofEntity} order by ${d.changedAtNs} desc limit ${HISTORY.window})
            union ${ofEntity} and ${d.eventId} = ${n.eventId} and ${d.changedAtNs} = ${n.changedAtNs}
          ) d, lateral (select ${e.id}, ${e.body} from ${e} where ${e.id} = ${d.eventId} limit 1) e
        ) recorded
        window newest as (partition by standing order by ${dispatches.changedAtNs} desc)
      ) history
      join ${e} on ${e.id} = ${history.eventId}
      join ${d} on ${d.eventId} = ${history.eventId}
      where ${isAnyOf(n.ref, refs)} and (
        place = 1 or (standing = 'stays' and (
          ${history.eventId} = ${n.eventId} or (time_place <= ${HISTORY.newest} and place <= ${HISTORY.tied})
        ))
      )
      order by ${e.id}`,
  );
}

type HistoryRow = Awaited<ReturnType<typeof readNewestEvents>>[number];

/** One row for each entity, in their order. */
function readFlags(sql: Queryable, source: string, entities: readonly HeldEntity[]) {
  const rows = entities.map((entity) => ({ winnerId: entity.state?.eventId ?? NO_EVENT, target: targetOf(entity) }));
  const given = rowsAs("given", rows, { winnerId: events.id, target: queued.target }, { numbered: true });
  const flags = fields({
    winnerIsKept: fragment<boolean>`coalesce((select ${IS_KEPT} from ${e} where ${e.id} = ${given.winnerId}), false)`,
    awaitsEvents: fragment<boolean>`coalesce((
      select true from ${queued} where ${queued.source} = ${source} and ${queued.target} = ${given.target} limit 1
    ), false)`,
  });
  return withCustomPlan(sql, sql`select ${flags} from ${given} order by ${given.place}`);
}

function asRecorded(row: HistoryRow | undefined): Candidate | undefined {
  if (!row) return undefined;
  const changedAtNs = BigInt(row.changedAtNs as string);
  return { eventId: row.id, eventKey: row.key, status: row.status, changedAtNs, rank: 0 };
}

/** Adds to each entity the events that decide its state, other than `exceptIds`, which the caller has at hand. */
export async function readHistories(
  sql: Queryable,
  keyring: Keyring,
  reindexing: Reindexing,
  entities: readonly HeldEntity[],
  exceptIds: readonly EventId[],
): Promise<EntityHistory[]> {
  const { source } = reindexing;
  const refs = entities.map(({ ref }) => ref);
  const byRef = groupBy(await readNewestEvents(sql, source.name, refs, exceptIds), (row) => row.ref);
  const flags = await readFlags(sql, source.name, entities);

  return entities.map((entity, index) => {
    const having = (standing: Standing) => byRef.get(entity.ref)?.filter((row) => row.standing === standing) ?? [];
    const staying = having("stays").map((row) => {
      const event = reread(reindexing, keptEventOf(keyring, row));
      const isOwn = event.update !== undefined && entityKey(event.update) === entityKey(entity);
      // A worker with another config may have recorded it since the scan. It then counts as it was recorded.
      return { ...event, after: event.before, update: isOwn ? event.update : undefined };
    });
    return {
      ...entity,
      ...(flags[index] as (typeof flags)[number]),
      events: staying,
      newestLost: asRecorded(having("lost")[0]),
      newestQueued: asRecorded(having("queued")[0]),
    };
  });
}
