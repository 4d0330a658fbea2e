import { hash } from "node:crypto";
import { type Candidate, type EntityName, entityKey, type HeldEntity } from "@hookwell/core";
import {
  ENTITY_STATE,
  fields,
  heldEntityOf,
  isAmongNamed,
  type Keyring,
  n,
  type Queryable,
  withCustomPlan,
} from "@hookwell/db";
import { isKept, type KeptRow, keptColumns, keptEventOf } from "./kept-events.ts";
import { type EntityHistory } from "./rules/rebuild-entity.ts";
import { type Reindexing, reread } from "./rules/reread.ts";

/**
 * The newest time decides. A few older events are read too, because a provisional status loses to an older one. They are
 * chosen from a window, so that a batch costs the same however long an entity's history is.
 */
const HISTORY = { newest: 4, tied: 20, window: 100 };

/** How `reindex_queue` names an entity. */
export const targetOf = (name: EntityName | undefined) => (name ? hash("sha256", entityKey(name), "base64") : "");

/** Reads entities without locking or creating them. */
export async function readEntities(
  sql: Queryable,
  source: string,
  names: readonly EntityName[],
): Promise<HeldEntity[]> {
  const rows =
    await sql`select ${fields(ENTITY_STATE)} from ${n} where ${isAmongNamed(source, names)} and ${n.version} > 0`;
  return rows.map(heldEntityOf);
}

type HistoryRow = KeptRow & { ref: string; standing: "stays" | "lost" | "queued" };

function readNewestEvents(sql: Queryable, source: string, refs: readonly string[], exceptIds: readonly string[]) {
  const ofEntity = () => sql`
    select d.event_id, d.changed_at_ns from hookwell_private.dispatches d
    where (d.entity_id, d.entity_kind, d.entity_scope) = (n.id, n.kind, n.scope)
      and d.changed_at_ns is not null and d.event_id <> all (${exceptIds}::bigint[])
      and (select (source, tenant) = (${source}, n.tenant) from hookwell_private.events where id = d.event_id)`;
  return withCustomPlan(
    sql,
    sql<HistoryRow[]>`
      select n.ref, h.standing, ${keptColumns(sql)}
      from hookwell_private.entities n
      cross join lateral (
        select *, rank() over newest as rank, row_number() over newest as place from (
          select d.event_id, d.changed_at_ns, case
            when not ${isKept(sql)} then 'lost'
            when exists (select from hookwell_private.reindex_queue q where q.event_id = e.id) then 'queued'
            else 'stays'
          end as standing
          from (
            (${ofEntity()} order by d.changed_at_ns desc limit ${HISTORY.window})
            union ${ofEntity()} and d.event_id = n.event_id and d.changed_at_ns = n.changed_at_ns
          ) d, lateral (select id, body from hookwell_private.events where id = d.event_id limit 1) e
        ) recorded
        window newest as (partition by standing order by changed_at_ns desc)
      ) h
      join hookwell_private.events e on e.id = h.event_id
      join hookwell_private.dispatches d on d.event_id = h.event_id
      where n.ref = any (${refs}::bigint[]) and (
        h.place = 1 or (h.standing = 'stays' and (
          h.event_id = n.event_id or (h.rank <= ${HISTORY.newest} and h.place <= ${HISTORY.tied})
        ))
      )
      order by e.id`,
  );
}

function asRecorded(row: HistoryRow | undefined): Candidate | undefined {
  if (!row) return undefined;
  const changedAtNs = BigInt(row.changed_at_ns as string);
  return { eventId: row.id, eventKey: row.key, status: row.status, changedAtNs, rank: 0 };
}

/** Adds to each entity the events that decide its state, other than `exceptIds`, which the caller has at hand. */
export async function readHistories(
  sql: Queryable,
  keyring: Keyring,
  reindexing: Reindexing,
  entities: readonly HeldEntity[],
  exceptIds: readonly string[],
): Promise<EntityHistory[]> {
  const { source } = reindexing;
  const refs = entities.map(({ ref }) => ref);
  const byRef = new Map(refs.map((ref): [string, HistoryRow[]] => [ref, []]));
  for (const row of await readNewestEvents(sql, source.name, refs, exceptIds)) byRef.get(row.ref)?.push(row);
  const flags = await withCustomPlan(
    sql,
    sql<{ winnerIsKept: boolean; awaitsEvents: boolean }[]>`
      select
        coalesce((select ${isKept(sql)} from hookwell_private.events e where e.id = winner), false) as "winnerIsKept",
        coalesce((
          select true from hookwell_private.reindex_queue q
          where q.source = ${source.name} and q.target = given.target limit 1
        ), false) as "awaitsEvents"
      from unnest(${entities.map(({ state }) => state?.eventId ?? "0")}::bigint[], ${entities.map(targetOf)}::text[])
        with ordinality as given (winner, target, place)
      order by place`,
  );

  return entities.map((entity, index) => {
    const having = (standing: HistoryRow["standing"]) =>
      byRef.get(entity.ref)?.filter((row) => row.standing === standing) ?? [];
    const events = having("stays").map((row) => {
      const event = reread(reindexing, keptEventOf(keyring, row));
      const isOwn = event.update !== undefined && entityKey(event.update) === entityKey(entity);
      // A worker with another config may have recorded it since the scan. It then counts as it was recorded.
      return { ...event, after: event.before, update: isOwn ? event.update : undefined };
    });
    return {
      ...entity,
      ...(flags[index] as (typeof flags)[number]),
      events,
      newestLost: asRecorded(having("lost")[0]),
      newestQueued: asRecorded(having("queued")[0]),
    };
  });
}
