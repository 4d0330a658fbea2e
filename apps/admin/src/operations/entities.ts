import { indexableId } from "@hookwell/core";
import * as db from "@hookwell/db";
import { changedAtText, listEvents } from "./events.ts";
import { OperationError, parseInput } from "./operation-error.ts";
import { readPage } from "./paging.ts";
import type { Parts } from "./parts.ts";
import { rowId } from "./schemas/common.ts";
import {
  type EntityDetail,
  type EntityName,
  type EntityQuery,
  type EntitySummary,
  entityName,
  entityQuery,
  type Found,
} from "./schemas/events.ts";
import { ORDERING_REASONS } from "./words.ts";

function summarize({ cursor: _, changedAtNs, ...entity }: db.EntityRow): EntitySummary {
  return { ...entity, changedAt: changedAtText(changedAtNs) };
}

export async function listEntities({ sql }: Parts, input: EntityQuery = {}) {
  const query = parseInput(entityQuery, input);
  const wanted = { search: query.search && indexableId(query.search), conflict: query.conflict !== undefined };
  return readPage(
    query,
    (page) => db.listEntities(sql, wanted, page),
    (row) => row.cursor,
    summarize,
  );
}

export async function getEntity({ sql }: Parts, input: EntityName): Promise<EntityDetail> {
  const typed = parseInput(entityName, input);
  const name = { ...typed, id: indexableId(typed.id) };
  const [entity, rows, handlers] = await Promise.all([
    db.readEntity(sql, name),
    db.readTimeline(sql, name, { ordered: 200, unordered: 50 }),
    db.readEntityHandlers(sql, name),
  ]);
  if (!rows[0]) {
    const detail = `Source "${name.source}" has no ${name.kind} with that id. Search for the id alone, in case it is another's.`;
    throw new OperationError("not_found", detail);
  }
  return {
    ...name,
    status: entity?.status ?? null,
    changedAt: changedAtText(entity?.changedAtNs ?? null),
    conflict: entity?.conflict ?? false,
    eventId: entity?.eventId ?? null,
    subject: rows.find((row) => row.subject !== null)?.subject ?? null,
    events: rows[0].total,
    timeline: rows.map(({ changedAtNs, receivedAt, reason, subject: _subject, total: _total, ...entry }) => ({
      ...entry,
      changedAt: changedAtText(changedAtNs),
      receivedAt: receivedAt.toISOString(),
      winner: entry.eventId === entity?.eventId,
      why: ORDERING_REASONS[reason],
    })),
    handlers: [...handlers],
  };
}

export async function find(parts: Parts, typed: string): Promise<Found> {
  const text = typed.trim();
  if (text === "") return { entities: [], events: [] };
  const fields = [...(rowId.safeParse(text).success ? ["id"] : []), "key", "entity", "subject"];
  const [entities, ...pages] = await Promise.all([
    listEntities(parts, { search: text }),
    ...fields.map((field) => listEvents(parts, { [field]: text })),
  ]);
  const events = new Map(pages.flatMap((page) => page.items).map((event) => [event.id, event]));
  return { entities: entities.items, events: [...events.values()].slice(0, 50) };
}
