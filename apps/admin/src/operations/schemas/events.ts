import { ORDERINGS } from "@hookwell/core";
import { z } from "zod";
import { bodyView, count, headerList, name, paging, rowId, time, typed } from "./common.ts";

export const EVENT_STATES = ["pending", "done", "dead"] as const;
export const RUN_STATES = ["pending", "running", "done", "superseded", "dead", "cancelled"] as const;

const oneOf = <const Values extends readonly [string, ...string[]]>(values: Values) =>
  z.preprocess((value: string) => (typeof value === "string" ? value.toLowerCase() : value), z.enum(values));

export const eventFilters = z.strictObject({
  id: rowId.optional().describe("One event"),
  source: name.optional(),
  type: name.optional().describe("A type, or a prefix such as `message.*`"),
  state: oneOf(EVENT_STATES).optional(),
  ordering: oneOf(ORDERINGS).optional(),
  key: typed.optional().describe("The provider's id for the event"),
  entity: typed.optional().describe("An entity's id"),
  subject: typed.optional().describe("Whose personal data it is"),
  since: name
    .optional()
    .describe("Received at or after: ISO 8601 (UTC without a zone), a Unix time, or an age such as `6h`"),
  until: name.optional().describe("Received before"),
});

export const eventQuery = eventFilters.extend({
  deadIn: name.optional().describe("Only events with a dead run of this handler"),
  ...paging,
});

const ordering = z.enum(ORDERINGS).nullable();

export const eventSummary = z
  .object({
    id: rowId,
    source: z.string(),
    key: z.string(),
    type: z.string(),
    receivedAt: time,
    state: z.enum(EVENT_STATES),
    ordering,
    duplicates: count,
    entity: z
      .object({ kind: z.string(), id: z.string(), status: z.string().nullable(), changedAt: time.nullable() })
      .nullable()
      .describe("What this event says"),
  })
  .meta({ id: "EventSummary" });

export const run = z
  .object({
    id: rowId,
    handler: z.string(),
    state: z.enum(RUN_STATES),
    attempts: count,
    replay: z.boolean(),
    idempotencyKey: z.string(),
    createdAt: time,
    startedAt: time.nullable(),
    endedAt: time.nullable(),
    nextAttemptAt: time.nullable().describe("While pending"),
    error: z.string().nullable(),
    failures: z.array(z.object({ attempt: count, at: time, error: z.string() })).describe("The last 20, oldest first"),
  })
  .meta({ id: "Run" });

export const eventDetail = eventSummary
  .extend({
    why: z.string().nullable().describe("The reason for `ordering`, as a sentence"),
    subject: z.string().nullable(),
    headers: headerList,
    body: bodyView.nullable().describe("Null once pruned or erased, and for a seeded key"),
    runs: z.array(run).describe("Oldest first"),
  })
  .meta({ id: "Event" });

export const entityName = z.strictObject({ source: name, kind: name, id: typed });

export const entityQuery = z.strictObject({
  search: typed.optional().describe("An entity's id, or a subject"),
  conflict: z.enum(["true"]).optional().describe("Only entities in conflict"),
  ...paging,
});

export const entitySummary = z
  .object({
    source: z.string(),
    kind: z.string(),
    id: z.string(),
    status: z.string().nullable(),
    changedAt: time.nullable().describe("Null, like `eventId`, where every event is unordered"),
    conflict: z.boolean(),
    eventId: rowId.nullable().describe("The winner"),
    subject: z.string().nullable(),
  })
  .meta({ id: "EntitySummary" });

export const timelineEntry = z.object({
  eventId: rowId,
  key: z.string(),
  type: z.string(),
  status: z.string().nullable(),
  changedAt: time.nullable(),
  receivedAt: time,
  arrival: count.describe("Its place in arrival order, from 1"),
  position: count.nullable().describe("Its place in `changedAt` order, from 1. Null where it is unordered"),
  state: z.enum(EVENT_STATES),
  ordering: z.enum(ORDERINGS),
  tied: z.boolean().describe("Whether another event has the same `changedAt`"),
  winner: z.boolean(),
  why: z.string().describe("The reason for `ordering`, as a sentence"),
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
        }),
      )
      .describe("The `onLatest` handlers of its kind"),
  })
  .meta({ id: "Entity" });

export const found = z.object({ entities: z.array(entitySummary), events: z.array(eventSummary) });

export type EventFilters = z.input<typeof eventFilters>;
export type EventQuery = z.input<typeof eventQuery>;
export type EventSummary = z.infer<typeof eventSummary>;
export type EventDetail = z.infer<typeof eventDetail>;
export type Run = z.infer<typeof run>;
export type EntityName = z.input<typeof entityName>;
export type EntityQuery = z.input<typeof entityQuery>;
export type EntitySummary = z.infer<typeof entitySummary>;
export type EntityDetail = z.infer<typeof entityDetail>;
export type TimelineEntry = z.infer<typeof timelineEntry>;
export type Found = z.infer<typeof found>;
