import { formatInstant } from "@hookwell/core";
import * as db from "@hookwell/db";
import { viewBody, viewHeaders } from "./content.ts";
import { readFilter } from "./filters.ts";
import { OperationError, parseId, parseInput } from "./operation-error.ts";
import { readPage } from "./paging.ts";
import type { Parts } from "./parts.ts";
import { type EventDetail, type EventQuery, type EventSummary, eventQuery, type Run } from "./schemas/events.ts";
import { ORDERING_REASONS } from "./words.ts";

export const changedAtText = (ns: string | null) => (ns === null ? null : formatInstant(BigInt(ns)));

function summarize(row: db.EventRow): EventSummary {
  const { id, source, key, type, state, ordering, duplicates, entityKind, entityId, status } = row;
  const entity =
    entityKind === null || entityId === null || ordering === null
      ? null
      : { kind: entityKind, id: entityId, status, changedAt: changedAtText(row.changedAtNs) };
  return { id, source, key, type, receivedAt: row.receivedAt.toISOString(), state, ordering, duplicates, entity };
}

function presentRun({ createdAt, startedAt, endedAt, dueAt, failures, ...run }: db.RunRow): Run {
  return {
    ...run,
    createdAt: createdAt.toISOString(),
    startedAt: startedAt?.toISOString() ?? null,
    endedAt: endedAt?.toISOString() ?? null,
    nextAttemptAt: run.state === "pending" ? dueAt.toISOString() : null,
    failures: (failures ?? []).map((failure) => ({ ...failure, at: new Date(failure.at).toISOString() })),
  };
}

const noSuchEvent = (id: string) =>
  new OperationError("not_found", `No event has the id ${id}. If that is the provider's id, filter by key.`);

export async function listEvents({ sql }: Parts, input: EventQuery = {}) {
  const query = parseInput(eventQuery, input);
  const filter = { ...(await readFilter(sql, query)), deadIn: query.deadIn };
  return readPage(
    query,
    (page) => db.listEvents(sql, filter, page),
    (row) => row.id,
    summarize,
  );
}

export async function getEvent({ sql, config }: Parts, input: string): Promise<EventDetail> {
  const id = parseId(input, noSuchEvent);
  const [[row], content, runs] = await Promise.all([
    db.readEvents(sql, [id]),
    db.readEventContent(sql, id),
    db.readRuns(sql, id),
  ]);
  if (!row || !content) throw noSuchEvent(id);
  const headers = JSON.parse(content.headers ?? "{}");
  return {
    ...summarize(row),
    why: row.reason && ORDERING_REASONS[row.reason],
    subject: row.subject,
    headers: viewHeaders(config, headers),
    body: content.body && viewBody(content.body, headers),
    runs: runs.map(presentRun),
  };
}

export async function getEventBody({ sql }: Parts, id: string): Promise<Buffer> {
  const content = await db.readEventContent(sql, parseId(id, noSuchEvent));
  if (!content) throw noSuchEvent(id);
  if (!content.body) throw new OperationError("not_found", `Event ${id} has no body: it was pruned, erased or seeded.`);
  return content.body;
}
