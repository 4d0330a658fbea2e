import { isAnswer, parseInstant, type SourcedEntityName } from "@hookwell/core";
import {
  awaitingDispatchNote,
  countAwaitingDispatch,
  defineOperation,
  ENTITY_FLAGS,
  entityName,
  filterHints,
  findEntity,
  pageTable,
  readPage,
  readTime,
  section,
  table,
} from "@hookwell/operations";
import { describeRefreshing } from "@hookwell/refresh";
import { hideUnusableTimes } from "../access/hide.ts";
import {
  type EntityRow,
  listEntities as queryEntities,
  readEntity,
  readEntityHandlers,
  readEntityTimers,
  readTimeline,
} from "../queries/read-entities.ts";
import { changedAtText } from "./events.ts";
import { type EntityDetail, type EntitySummary, entityDetail, entityPage, entityQuery } from "./schemas/events.ts";
import { quoteUnusableTime } from "./unusable-time.ts";
import { ORDERING_REASONS, orderingWord, whyText } from "./words.ts";

const presentName = (name: SourcedEntityName) => ({
  ...name,
  tenant: name.tenant || null,
  scope: name.scope || null,
});

function summarize({ cursor: _, changedAtNs, ...entity }: EntityRow): EntitySummary {
  return { ...entity, ...presentName(entity), changedAt: changedAtText(changedAtNs) };
}

const statusText = ({ status, conflict }: EntitySummary) => `${status ?? "-"}${conflict ? " (conflict)" : ""}`;

const stateText = ({ state, deferred }: { state: string | null; deferred: boolean }) =>
  deferred ? "scheduled" : (state ?? "no run");

function describeEntity(entity: EntityDetail): string[] {
  const { timeline, events, handlers, timers, refresh } = entity;
  const entries = timeline.map((entry) => [
    entry.changedAt,
    entry.status,
    `#${entry.arrival}`,
    entry.eventId,
    [orderingWord(entry), entry.tied && "tied", entry.winner && "winner", entry.origin !== "delivery" && entry.origin]
      .filter(Boolean)
      .join(", "),
    entry.state,
    whyText(entry),
  ]);
  return [
    ...table([
      ["Entity", `${entity.source} ${entity.kind} ${entity.id}`],
      ...[
        ["Tenant", entity.tenant],
        ["Scope", entity.scope],
      ].filter(([, value]) => value),
      ["Status", statusText(entity)],
      ["Changed at", entity.changedAt],
      ["Subject", entity.subject],
      ...[
        ["Vendor asked", refresh?.checkedAt && `${refresh.checkedAt}  ${refresh.detail}`],
        ["Next refresh", refresh?.nextCheckAt],
      ].filter(([, value]) => value),
    ]),
    ...section(
      "Handlers",
      table(
        handlers.map((one) => [one.name, stateText(one), `last committed: ${one.committedStatus ?? "-"}`]),
        "  ",
      ),
    ),
    ...section(
      "Timers",
      table(
        timers.map(({ name, since, dueAt, ...run }) => [
          name,
          stateText(run),
          since && `since ${since}`,
          dueAt && `due ${dueAt}`,
        ]),
        "  ",
      ),
    ),
    ...section(
      `Timeline, newest first${timeline.length < events ? ` (${timeline.length} of ${events} events)` : ""}`,
      table([["CHANGED AT", "STATUS", "ARRIVED", "EVENT", "ORDERING", "STATE", "WHY"], ...entries], "  "),
    ),
    ...awaitingDispatchNote(entity.awaitingDispatch),
  ];
}

export const listEntities = defineOperation({
  role: "viewer",
  route: "GET /entities",
  summary: "List entities",
  input: entityQuery,
  output: entityPage,
  command: {
    usage: "entities list [id-or-subject]",
    description: "list entities, or find one by its id or a customer's by subject",
    flags: {
      "--tenant <id>": "only those of this tenant",
      "--conflict": "only those in conflict",
      "--status <status>": "only those with this status",
      "--older-than <time>": "only those that last changed before this: an age such as 2h, or ISO 8601",
    },
    argumentFields: ["search"],
    print: (page) => [
      ...pageTable(page, "No entity matches.", {
        SOURCE: ({ source }) => source,
        TENANT: ({ tenant }) => tenant,
        KIND: ({ kind }) => kind,
        SCOPE: ({ scope }) => scope,
        ID: ({ id }) => id,
        STATUS: statusText,
        "CHANGED AT": ({ changedAt }) => changedAt,
        SUBJECT: ({ subject }) => subject,
      }),
      ...awaitingDispatchNote(page.awaitingDispatch),
    ],
  },

  async run(parts, query) {
    const { sql } = parts;
    const wanted = {
      search: query.search,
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
    const hints = await filterHints(parts, query, page.items.length);
    return { ...page, awaitingDispatch: await countAwaitingDispatch(sql), hints };
  },
});

export const getEntity = defineOperation({
  role: "viewer",
  // The id goes in the query, because a sender's id may be `..` or contain a slash, and proxies rewrite such paths.
  route: "GET /entity",
  summary: "An entity with its timeline",
  input: entityName,
  output: entityDetail,
  hide: hideUnusableTimes,
  eventRead: ({ timeline }) => timeline.filter(({ unusableTime }) => unusableTime).map(({ eventId }) => eventId),
  command: {
    usage: "entities show <source> <kind> <id>",
    description: "show an entity and its timeline",
    flags: ENTITY_FLAGS,
    print: describeEntity,
  },

  async run(parts, input) {
    const { sql } = parts;
    const name = await findEntity(sql, input);
    // Read in the order in which the work moves on. Otherwise it could end between two reads, and an old state would
    // look final.
    const [awaitingDispatch, refresh] = await Promise.all([
      countAwaitingDispatch(sql, name.source),
      describeRefreshing(parts, name),
    ]);
    const rows = await readTimeline(sql, name, { ordered: 200, unordered: 50 });
    const [entity, handlers, timers] = await Promise.all([
      readEntity(sql, name),
      readEntityHandlers(sql, name),
      readEntityTimers(sql, name),
    ]);
    const timeline: EntityDetail["timeline"] = [];
    // In turn, so that only one body is in memory.
    for (const { changedAtNs, receivedAt, reason, subject: _subject, total: _total, ...entry } of rows) {
      timeline.push({
        ...entry,
        changedAt: changedAtText(changedAtNs),
        receivedAt: receivedAt.toISOString(),
        notice: reason === "notice",
        winner: entry.eventId === entity?.eventId,
        why: (isAnswer(entry.origin) ? "This is an answer of the vendor's API. " : "") + ORDERING_REASONS[reason],
        unusableTime: await quoteUnusableTime(parts, { ...name, ...entry, id: entry.eventId, receivedAt, reason }),
      });
    }
    return {
      ...presentName(name),
      status: entity?.status ?? null,
      changedAt: changedAtText(entity?.changedAtNs ?? null),
      conflict: entity?.conflict ?? false,
      eventId: entity?.eventId ?? null,
      subject: rows.find((row) => row.subject !== null)?.subject ?? null,
      events: rows[0]?.total ?? 0,
      timeline,
      handlers: [...handlers],
      timers: timers.map((one) => ({
        ...one,
        since: one.since?.toISOString() ?? null,
        dueAt: one.dueAt?.toISOString() ?? null,
      })),
      awaitingDispatch,
      refresh,
    };
  },
});
