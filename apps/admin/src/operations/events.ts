import { formatInstant } from "@hookwell/core";
import type * as db from "@hookwell/db";
import type { EventFilter, Parts } from "@hookwell/operations";
import { countAwaitingDispatch, OperationError, parseId, parseInput, readFilter, readPage } from "@hookwell/operations";
import type { z } from "zod";
import { countEvents } from "../queries/count-events.ts";
import {
  type EventRow,
  listEvents as queryEvents,
  type RunRow,
  readEventContent,
  readEvents,
  readRuns,
} from "../queries/read-events.ts";
import { viewBody, viewHeaders } from "./content.ts";
import { findEventsOfGroup } from "./dead-runs.ts";
import {
  type EventDetail,
  type EventPage,
  type EventQuery,
  type EventSummary,
  eventQuery,
  type Run,
} from "./schemas/events.ts";
import { ORDERING_REASONS } from "./words.ts";

export const changedAtText = (ns: string | null) => (ns === null ? null : formatInstant(BigInt(ns)));

function summarize(row: EventRow): EventSummary {
  const { id, source, tenant, key, type, state, ordering, duplicates, entityKind, entityId, status } = row;
  const entity =
    entityKind === null || entityId === null || ordering === null
      ? null
      : { kind: entityKind, scope: row.entityScope, id: entityId, status, changedAt: changedAtText(row.changedAtNs) };
  return {
    id,
    source,
    tenant,
    key,
    type,
    receivedAt: row.receivedAt.toISOString(),
    state,
    deadIn: row.deadIn,
    ordering,
    duplicates,
    origin: row.origin,
    entity,
  };
}

function presentRun({ createdAt, startedAt, endedAt, dueAt, failures, ...run }: RunRow): Run {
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

async function readListFilter(
  sql: db.Database,
  keyring: db.Keyring,
  query: z.output<typeof eventQuery>,
): Promise<EventFilter> {
  const { deadIn, retryingIn, waitingIn, errorGroup } = query;
  const filter = { ...(await readFilter(sql, query)), deadIn, retryingIn, waitingIn };
  if (!errorGroup) return filter;
  if (!deadIn || deadIn === "*") throw new OperationError("invalid_request", "errorGroup needs one handler in deadIn.");
  return { ...filter, ids: await findEventsOfGroup(sql, keyring, deadIn, errorGroup) };
}

export async function listEvents({ sql, keyring }: Parts, input: EventQuery = {}): Promise<EventPage> {
  const query = parseInput(eventQuery, input);
  const filter = await readListFilter(sql, keyring, query);
  const { since, until, state, source, deadIn = "*" } = filter;
  const needsDispatch = filter.entity || filter.subject || filter.ordering || filter.waitingIn;
  const [page, total, pendingWithDeadRun, awaitingDispatch] = await Promise.all([
    readPage(
      query,
      (options) => queryEvents(sql, filter, options),
      (row) => row.id,
      summarize,
    ),
    query.count && countEvents(sql, filter),
    // An event is `pending` while any run is open, so the state alone would hide these dead runs.
    state === "dead" ? countEvents(sql, { ...filter, state: "pending", deadIn }) : undefined,
    needsDispatch ? countAwaitingDispatch(sql, source) : undefined,
  ]);
  return { ...page, since, until, total, pendingWithDeadRun: pendingWithDeadRun?.count, awaitingDispatch };
}

export async function getEvent({ sql, keyring, config }: Parts, input: string): Promise<EventDetail> {
  const id = parseId(input, noSuchEvent);
  const [[row], content, runs] = await Promise.all([
    readEvents(sql, [id]),
    readEventContent(sql, keyring, id),
    readRuns(sql, keyring, id),
  ]);
  if (!row || !content) throw noSuchEvent(id);
  const { headers } = content;
  return {
    ...summarize(row),
    why: row.reason && ORDERING_REASONS[row.reason],
    subject: row.subject,
    headers: viewHeaders(config, headers),
    body: content.body && viewBody(content.body, headers),
    runs: runs.map(presentRun),
  };
}

export async function getEventBody({ sql, keyring }: Parts, id: string): Promise<Buffer> {
  const content = await readEventContent(sql, keyring, parseId(id, noSuchEvent));
  if (!content) throw noSuchEvent(id);
  if (!content.body) throw new OperationError("not_found", `Event ${id} has no body: it was pruned, erased or seeded.`);
  return content.body;
}
