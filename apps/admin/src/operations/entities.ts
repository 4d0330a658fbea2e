import { indexableId, parseInstant, type SourcedEntityName } from "@hookwell/core";
import type { Parts } from "@hookwell/operations";
import {
  countAwaitingDispatch,
  type EntityName,
  findEntity,
  parseInput,
  readPage,
  readTime,
} from "@hookwell/operations";
import { describeRefreshing } from "@hookwell/refresh";
import {
  type EntityRow,
  listEntities as queryEntities,
  readEntity,
  readEntityHandlers,
  readTimeline,
} from "../queries/read-entities.ts";
import { changedAtText } from "./events.ts";
import {
  type EntityDetail,
  type EntityPage,
  type EntityQuery,
  type EntitySummary,
  entityQuery,
} from "./schemas/events.ts";
import { ORDERING_REASONS } from "./words.ts";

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
