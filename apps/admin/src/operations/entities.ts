import { indexableId, parseInstant, type SourcedEntityName, storableScope } from "@hookwell/core";
import type * as db from "@hookwell/db";
import {
  completeEntityName,
  type EntityRow,
  listEntities as queryEntities,
  readEntity,
  readEntityHandlers,
  readTimeline,
} from "../queries/read-entities.ts";
import { countAwaitingDispatch } from "./awaiting-dispatch.ts";
import { changedAtText } from "./events.ts";
import { readTime } from "./filters.ts";
import { OperationError, parseInput } from "./operation-error.ts";
import { readPage } from "./paging.ts";
import type { Parts } from "./parts.ts";
import { describeRefreshing } from "./refresh.ts";
import {
  type EntityDetail,
  type EntityName,
  type EntityPage,
  type EntityQuery,
  type EntitySummary,
  entityName,
  entityQuery,
} from "./schemas/events.ts";
import { counted, ORDERING_REASONS } from "./words.ts";

const presentName = (name: SourcedEntityName) => ({
  ...name,
  tenant: name.tenant || null,
  scope: name.scope || null,
});

function summarize({ cursor: _, changedAtNs, ...entity }: EntityRow): EntitySummary {
  return { ...entity, ...presentName(entity), changedAt: changedAtText(changedAtNs) };
}

export async function listEntities({ sql }: Parts, input: EntityQuery = {}): Promise<EntityPage> {
  const query = parseInput(entityQuery, input);
  const wanted = {
    search: query.search && indexableId(query.search),
    tenant: query.tenant,
    conflict: query.conflict !== undefined,
    status: query.status,
    changedBeforeNs: query.olderThan ? parseInstant(readTime("olderThan", query.olderThan)) : undefined,
  };
  const page = await readPage(
    query,
    (page) => queryEntities(sql, wanted, page),
    (row) => row.cursor,
    summarize,
  );
  return { ...page, awaitingDispatch: await countAwaitingDispatch(sql) };
}

/** A tenant or a scope may be left out if only one entity fits the rest. */
export async function findEntity(sql: db.Database, input: EntityName): Promise<SourcedEntityName> {
  const { source, tenant = "", kind, ...typed } = parseInput(entityName, input);
  const scope = storableScope(typed.scope ?? "");
  const names = await completeEntityName(sql, { source, tenant, kind, scope, id: indexableId(typed.id) });
  const [first] = names;
  if (!first) {
    const awaiting = await countAwaitingDispatch(sql, source);
    const advice =
      awaiting > 0
        ? `${counted(awaiting, "event awaits", "events await")} dispatch, so it may appear once a worker has caught up.`
        : "Search for the id alone, in case it is another's.";
    throw new OperationError("not_found", `Source "${source}" has no ${kind} with that id. ${advice}`);
  }
  if (names.length === 1 || (first.tenant === tenant && first.scope === scope)) return first;
  const examples = names.map((name) =>
    [name.tenant && `tenant ${name.tenant}`, name.scope && `scope ${name.scope}`].filter(Boolean).join(" with "),
  );
  throw new OperationError(
    "invalid_request",
    `Several entities have that id. Give the tenant or the scope too, such as ${examples.join(" or ")}.`,
  );
}

export async function getEntity(parts: Parts, input: EntityName): Promise<EntityDetail> {
  const { sql } = parts;
  const name = await findEntity(sql, input);
  const [entity, rows, handlers, awaitingDispatch, refresh] = await Promise.all([
    readEntity(sql, name),
    readTimeline(sql, name, { ordered: 200, unordered: 50 }),
    readEntityHandlers(sql, name),
    countAwaitingDispatch(sql, name.source),
    describeRefreshing(parts, name),
  ]);
  return {
    ...presentName(name),
    status: entity?.status ?? null,
    changedAt: changedAtText(entity?.changedAtNs ?? null),
    conflict: entity?.conflict ?? false,
    eventId: entity?.eventId ?? null,
    subject: rows.find((row) => row.subject !== null)?.subject ?? null,
    events: rows[0]?.total ?? 0,
    timeline: rows.map(({ changedAtNs, receivedAt, reason, subject: _subject, total: _total, ...entry }) => ({
      ...entry,
      changedAt: changedAtText(changedAtNs),
      receivedAt: receivedAt.toISOString(),
      winner: entry.eventId === entity?.eventId,
      why: (entry.origin === "refresh" ? "This is an answer of the vendor's API. " : "") + ORDERING_REASONS[reason],
    })),
    handlers: [...handlers],
    awaitingDispatch,
    refresh,
  };
}
