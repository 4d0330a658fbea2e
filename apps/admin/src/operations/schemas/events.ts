import { ORDERINGS, RUN_STATES } from "@hookwell/core";
import {
  awaitingDispatch,
  bodyView,
  count,
  EVENT_STATES,
  eventFilters,
  headerList,
  hints,
  name,
  page,
  paging,
  RUN_FILTERS,
  rowId,
  schemasOf,
  tenantId,
  time,
  total,
  typed,
} from "@hookwell/operations";
import { refreshStanding } from "@hookwell/refresh";
import { z } from "zod";

export const eventQuery = eventFilters.extend({
  ...schemasOf(RUN_FILTERS),
  count: z.enum(["true"]).optional().describe("Adds `total` to the reply"),
  ...paging,
});

const ordering = z.enum(ORDERINGS).nullable();

const marks = {
  otherMode: z.boolean().describe("Whether it was kept from the handlers, as a test event on a live source is"),
  notice: z.boolean().describe("Whether it holds no state, which is read from the vendor's API instead"),
};

export const eventSummary = z
  .object({
    id: rowId,
    source: z.string(),
    tenant: z.string().nullable(),
    key: z.string(),
    type: z.string(),
    origin: z.string().describe("`delivery`, `catch_up`, `refresh`, `backfill` or `import`"),
    receivedAt: time,
    state: z.enum(EVENT_STATES),
    deadIn: z
      .array(z.string())
      .describe("The handlers whose run is dead. The event may still be `pending` for another"),
    ordering,
    ...marks,
    duplicates: count,
    entity: z
      .object({
        kind: z.string(),
        scope: z.string().nullable(),
        id: z.string(),
        status: z.string().nullable(),
        changedAt: time.nullable(),
      })
      .nullable()
      .describe("What this event says"),
  })
  .meta({ id: "EventSummary" });

export const eventPage = page(eventSummary).extend({
  since: time.optional().describe("The filter as a fixed time. Send this with `cursor`, because an age moves on"),
  until: time.optional(),
  total: total.optional().describe("Of all pages"),
  pendingWithDeadRun: count
    .optional()
    .describe(
      "With `state=dead`, the further events that `deadIn=*` would list. If counting stopped early, a hint says so instead",
    ),
  hints,
  awaitingDispatch: awaitingDispatch.optional(),
});

const deferred = z
  .boolean()
  .describe("Whether the run is pending because its handler chose to wait, which is no failure");

const unusableTime = z
  .string()
  .nullable()
  .describe("Quotes a `changedAt` that is unreadable or too far ahead. Null for a viewer, and once the body is gone");

export const run = z
  .object({
    id: rowId,
    handler: z.string(),
    state: z.enum(RUN_STATES),
    deferred,
    task: z
      .object({
        isKept: z.boolean().describe("False once its data is pruned or erased, or belongs to a later run"),
        data: z.string().nullable().describe("The start of its JSON. Null for a viewer, and if the event has too much"),
      })
      .nullable()
      .describe("Set if the run is a task that the event has caused"),
    attempts: count,
    replay: z.boolean(),
    retired: z.boolean().describe("Whether its handler has been retired"),
    idempotencyKey: z.string(),
    createdAt: time,
    startedAt: time.nullable(),
    endedAt: time.nullable(),
    nextAttemptAt: time.nullable().describe("While scheduled or pending"),
    error: z.string().nullable(),
    failures: z.array(z.object({ attempt: count, at: time, error: z.string() })).describe("The last 20, oldest first"),
  })
  .meta({ id: "Run" });

export const eventDetail = eventSummary
  .extend({
    why: z.string().nullable().describe("The reason for `ordering`, as a sentence"),
    unusableTime,
    subject: z.string().nullable(),
    headers: headerList,
    body: bodyView.nullable().describe("Null once pruned or erased, and for a seeded key"),
    runs: z.array(run).describe("Oldest first. At most 500, which include the tasks that have failed"),
    omittedRuns: count,
    hidden: z.boolean().optional().describe("True for a viewer, who gets no headers, body or error messages"),
  })
  .meta({ id: "Event" });

export const entityQuery = z.strictObject({
  search: typed.optional().describe("An entity's id, or a subject"),
  tenant: tenantId.optional(),
  conflict: z.enum(["true"]).optional().describe("Only entities in conflict"),
  status: name.optional().describe("Only entities with this status"),
  olderThan: name
    .optional()
    .describe("Only entities that last changed before this time, or this long ago, such as `2h`"),
  ...paging,
});

export const entitySummary = z
  .object({
    source: z.string(),
    tenant: z.string().nullable(),
    kind: z.string(),
    scope: z.string().nullable().describe("The account, mode or recipient within which the id is unique"),
    id: z.string(),
    status: z.string().nullable(),
    changedAt: time.nullable().describe("Null, like `eventId`, where every event is unordered"),
    conflict: z.boolean(),
    eventId: rowId.nullable().describe("The winner"),
    subject: z.string().nullable(),
  })
  .meta({ id: "EntitySummary" });

export const entityPage = page(entitySummary).extend({ awaitingDispatch, hints });

export const timelineEntry = z.object({
  eventId: rowId,
  key: z.string(),
  type: z.string(),
  origin: z.string().describe("`delivery`, `catch_up`, `refresh`, `backfill` or `import`"),
  status: z.string().nullable(),
  changedAt: time.nullable(),
  receivedAt: time,
  arrival: count.describe("Its place in arrival order, from 1"),
  position: count.nullable().describe("Its place in `changedAt` order, from 1. Null where it is unordered"),
  state: z.enum(EVENT_STATES),
  ordering: z.enum(ORDERINGS),
  ...marks,
  tied: z.boolean().describe("Whether another event has the same `changedAt`"),
  winner: z.boolean(),
  why: z.string().describe("The reason for `ordering`, as a sentence"),
  unusableTime,
});

export const entityDetail = entitySummary
  .extend({
    events: count.describe("All that are kept, of which `timeline` may hold only some"),
    timeline: z
      .array(timelineEntry)
      .describe("The 200 newest by `changedAt`, newest first; then the 50 unordered ones that arrived last"),
    handlers: z
      .array(
        z.object({
          name: z.string(),
          committedStatus: z.string().nullable(),
          state: z.enum(RUN_STATES).nullable().describe("Of its latest run for the winner"),
          deferred,
          replayable: z.boolean().describe("Whether the winner's body is kept, which a replay needs"),
        }),
      )
      .describe("The `onLatest` handlers of its kind"),
    timers: z
      .array(
        z.object({
          name: z.string(),
          state: z
            .enum(RUN_STATES)
            .nullable()
            .describe("Null if the stay is older than the handler, and needs a replay"),
          deferred,
          eventId: rowId.describe("The event that has its run"),
          since: time.nullable().describe("When the stay began"),
          dueAt: time.nullable().describe("While scheduled or pending"),
          replayable: z.boolean(),
        }),
      )
      .describe("The `onStuck` handlers that list its status"),
    awaitingDispatch,
    refresh: refreshStanding,
  })
  .meta({ id: "Entity" });

/** The filters of the event list that a search tries. */
export const EVENT_MATCHES = ["subject", "entity", "key", "id"] as const;

export const found = z.object({
  entities: z.array(entitySummary.extend({ matchedBy: z.enum(["id", "subject"]) })),
  events: z.array(eventSummary.extend({ matchedBy: z.array(z.enum(EVENT_MATCHES)) })),
  more: z
    .array(z.enum(["entities", ...EVENT_MATCHES]))
    .describe("Which matches stop at 50. `/entities?search=` or that filter of `/events` lists them all"),
  awaitingDispatch,
  tenant: z.string().optional().describe("The text, if it is a tenant's id"),
});

export type EventSummary = z.infer<typeof eventSummary>;
export type EventPage = z.infer<typeof eventPage>;
export type EventDetail = z.infer<typeof eventDetail>;
export type Run = z.infer<typeof run>;
export type EntityQuery = z.input<typeof entityQuery>;
export type EntitySummary = z.infer<typeof entitySummary>;
export type EntityDetail = z.infer<typeof entityDetail>;
export type TimelineEntry = z.infer<typeof timelineEntry>;
export type Found = z.infer<typeof found>;
