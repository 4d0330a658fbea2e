import { type EventId, formatInstant, isRankTime } from "@hookwell/core";
import {
  block,
  byId,
  countAwaitingDispatch,
  defineOperation,
  EVENT_FILTERS,
  filterHints,
  flagsOf,
  needsDispatch,
  OperationError,
  type Parts,
  parseId,
  RUN_FILTERS,
  readFilter,
  readPage,
} from "@hookwell/operations";
import { describeNotice } from "@hookwell/refresh";
import { z } from "zod";
import { hideEventContent } from "../access/hide.ts";
import { countEvents } from "../queries/count-events.ts";
import { type EventRow, listEvents as queryEvents, readEventContent, readEvents } from "../queries/read-events.ts";
import { type RunRow, readRuns } from "../queries/read-runs.ts";
import { viewBody, viewHeaders } from "./content.ts";
import { findEventsOfGroup } from "./error-groups.ts";
import { describeEvent, describeEventPage } from "./print-events.ts";
import { type EventSummary, eventDetail, eventPage, eventQuery, type Run } from "./schemas/events.ts";
import { quoteUnusableTime } from "./unusable-time.ts";
import { ORDERING_REASONS } from "./words.ts";

/** An event that is ordered by its rank alone has no time to show. */
export const changedAtText = (ns: string | null) =>
  ns === null || isRankTime(BigInt(ns)) ? null : formatInstant(BigInt(ns));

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
    otherMode: row.otherMode ?? false,
    notice: row.reason === "notice",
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
    nextAttemptAt: run.state === "scheduled" || run.state === "pending" ? dueAt.toISOString() : null,
    failures: (failures ?? []).map((failure) => ({ ...failure, at: new Date(failure.at).toISOString() })),
  };
}

const noSuchEvent = (id: string) =>
  new OperationError("not_found", `No event has the id ${id}. If that is the provider's id, filter by key.`);

async function readListFilter({ sql, keyring }: Parts, { errorGroup, ...query }: z.output<typeof eventQuery>) {
  const filter = await readFilter(sql, query);
  if (!errorGroup) return filter;
  const { deadIn } = query;
  if (!deadIn || deadIn === "*") throw new OperationError("invalid_request", "errorGroup needs one handler in deadIn.");
  return { ...filter, errorGroup: await findEventsOfGroup(sql, keyring, deadIn, errorGroup) };
}

const UNCOUNTED_DEAD_RUNS =
  "This list leaves out pending events that have a dead run too, and they could not all be counted. " +
  "To list them, filter by a dead run in any handler (*) instead of by state.";

export const listEvents = defineOperation({
  role: "viewer",
  route: "GET /events",
  summary: "List events",
  input: eventQuery,
  output: eventPage,
  command: {
    usage: "events list",
    description: "list events, newest first",
    flags: { ...flagsOf(EVENT_FILTERS), ...flagsOf(RUN_FILTERS) },
    print: describeEventPage,
  },

  async run(parts, query) {
    const { sql } = parts;
    const filter = await readListFilter(parts, query);
    const { since, until, state, source, deadIn = "*" } = filter;
    const [page, total, leftOut, awaitingDispatch] = await Promise.all([
      readPage(
        query,
        (options) => queryEvents(sql, filter, options),
        (row) => row.id,
        summarize,
      ),
      query.count && countEvents(sql, filter),
      // An event is `pending` while any run is open, so the state alone would hide these dead runs.
      state === "dead" ? countEvents(sql, { ...filter, state: "pending", deadIn }) : undefined,
      needsDispatch(filter) ? countAwaitingDispatch(sql, source) : undefined,
    ]);
    const hints = await filterHints(parts, query, page.items.length);
    if (leftOut && !leftOut.exact) hints.push(UNCOUNTED_DEAD_RUNS);
    const pendingWithDeadRun = leftOut?.exact ? leftOut.count : undefined;
    return { ...page, since, until, total, pendingWithDeadRun, awaitingDispatch, hints };
  },
});

export const getEvent = defineOperation({
  role: "viewer",
  route: "GET /events/{id}",
  summary: "An event with its runs",
  input: byId,
  output: eventDetail,
  hide: hideEventContent,
  reads: "event",
  command: {
    usage: "events show <id>",
    description: "show an event with its runs, headers and body",
    flags: { "--raw": "print only the body; to a file or pipe, byte for byte" },
    print: describeEvent,
    async action(cli, { id = "", raw }) {
      if (!raw) return cli.run({ id });
      const bytes = Buffer.from(await (await cli.request(getEventBody, { id })).arrayBuffer());
      return process.stdout.write(process.stdout.isTTY ? `${block(bytes.toString(), "").join("\n")}\n` : bytes);
    },
  },

  async run(parts, input) {
    const { sql, keyring, config } = parts;
    const id = parseId<EventId>(input.id, noSuchEvent);
    // The state comes first, so that a finished event is never shown with its runs as they were before.
    const [row] = await readEvents(sql, [id]);
    const [content, { runs, omitted }] = await Promise.all([
      readEventContent(sql, keyring, id),
      readRuns(sql, keyring, id),
    ]);
    if (!row || !content) throw noSuchEvent(id);
    const { headers } = content;
    const waiting = row.reason === "notice" && (await describeNotice(sql, id));
    return {
      ...summarize(row),
      why: row.reason && [ORDERING_REASONS[row.reason], waiting].filter(Boolean).join(" "),
      unusableTime: await quoteUnusableTime(parts, row),
      subject: row.subject,
      headers: viewHeaders(config, headers),
      body: content.body && viewBody(content.body, headers),
      runs: runs.map(presentRun),
      omittedRuns: omitted,
    };
  },
});

export const getEventBody = defineOperation({
  role: "operator",
  route: "GET /events/{id}/body",
  summary: "An event's body, byte for byte",
  input: byId,
  output: {
    mediaType: "application/octet-stream",
    schema: z.string().meta({ format: "binary" }),
    description: "The body as it was received",
  },
  reads: "event",

  async run({ sql, keyring }, { id }) {
    const content = await readEventContent(sql, keyring, parseId(id, noSuchEvent));
    if (!content) throw noSuchEvent(id);
    if (!content.body)
      throw new OperationError("not_found", `Event ${id} has no body: it was pruned, erased or seeded.`);
    return { body: content.body as Buffer<ArrayBuffer>, headers: { "content-disposition": "attachment" } };
  },
});
