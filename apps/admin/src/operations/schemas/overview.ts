import { catchUpOverview } from "@hookwell/catch-up";
import { count, rowId, time, total } from "@hookwell/operations";
import { z } from "zod";

export const RANGES = ["1h", "24h", "7d", "30d"] as const;

export const overviewQuery = z.strictObject({ range: z.enum(RANGES).optional().describe("`24h` by default") });

const tally = z.object({ accepted: count, duplicate: count, rejected: count });

export const sourceOverview = z.object({
  name: z.string(),
  provider: z.string(),
  totals: tally.describe("Deliveries in the range"),
  series: z.array(tally.extend({ at: time })).describe("One point per bucket, oldest first, with no gaps"),
  skipped: count.describe("Delivered events in the range that its `filter` left out"),
  mode: z.enum(["live", "test", "both"]).nullable().describe("Null if its provider cannot tell test events"),
  otherMode: count.describe("Events in the range that its `mode` kept from the handlers"),
  otherModeExact: z.boolean().describe("If false, counting stopped early and there are at least `otherMode`"),
  backlog: count.describe("Events that await dispatch"),
  oldestSeconds: z.number(),
  catchUp: catchUpOverview.nullable().describe("Null without the `catchUp` option"),
  secrets: z.array(z.object({ label: z.string(), matchedAt: time.nullable() })).describe("As configured"),
});

export const handlerSummary = z
  .object({
    name: z.string(),
    source: z.string().describe("Empty for a task"),
    patterns: z.array(z.string()).describe("For `onEvery`"),
    entityKind: z.string().nullable().describe("For `onLatest` and `onStuck`"),
    timer: z
      .object({ statuses: z.array(z.string()), afterMs: count })
      .nullable()
      .describe("For `onStuck`"),
    paused: z.boolean(),
    workers: count.describe("The live workers that serve it"),
    backlog: count.describe("Pending runs that are due"),
    oldestSeconds: z.number(),
    delayed: count.describe("Pending runs that wait for a retry"),
    scheduled: count.describe("Timers, delayed tasks and other runs that wait on purpose"),
    awaitingDispatch: count.describe("Its events that have no runs yet, and so are in none of these counts"),
    mayAwaitFewer: z
      .boolean()
      .describe("Whether that is an upper limit, as when only dispatch can tell an event's kind"),
    stranded: count.describe("Pending runs of a source, type or kind that it no longer subscribes to"),
    running: count,
    dead: count,
    trouble: z.array(z.string()).describe("The codes of the checks' findings about it, such as `handler_failing`"),
  })
  .meta({ id: "Handler" });

export const errorGroup = z.object({
  id: z.string().describe("For the `errorGroup` filter of `/events`, if the runs are dead"),
  handler: z.string(),
  error: z.string().nullable().describe("The first line of the latest one. Errors that differ only in ids group"),
  count,
  exact: z.boolean().describe("If false, the handler has older runs that were not grouped"),
  lastAt: time,
  eventId: rowId.describe("The latest one"),
});

export const deadGroups = z.object({
  groups: z.array(errorGroup).describe("Of each handler's latest 50,000 dead runs; the 200 largest groups"),
  omitted: count.describe("Dead runs that are in none of these groups"),
});

const failedRuns = z.object({
  deadGroups: z.array(errorGroup).describe("Of each handler's latest 2,000 dead runs; the 20 largest groups"),
  omittedDeadRuns: count.describe("Dead runs that are in none of `deadGroups`. `/dead-runs` groups more"),
  retryingGroups: z.array(errorGroup).describe("Like `deadGroups`, for the runs that wait for a retry"),
  omittedRetryingRuns: count,
});

export const finding = z
  .object({
    check: z.string(),
    code: z.string().describe("What was found, such as `no_worker`. Unlike `detail`, it does not change"),
    about: z.string().nullable().describe("The source or handler that it concerns"),
    level: z.enum(["ok", "warning", "problem"]),
    detail: z.string(),
    remedy: z.string().nullable().describe("Null only for `ok`"),
    link: z.string().nullable().describe("The console page to open next, relative to admin's root"),
    count: count.optional().describe("How many events, runs or deliveries it concerns"),
  })
  .meta({ id: "Finding" });

export const overviewFigures = z.object({
  range: z.enum(RANGES),
  since: time.describe("The start of the range"),
  until: time.describe("When these figures were read"),
  bucketSeconds: count,
  attention: z.array(finding).describe("Doctor's findings that are not ok, worst first"),
  events: z
    .object({
      received: total.describe("In the range. One delivery can hold many"),
      seeded: total.describe("The seeded keys among those"),
      pending: total,
      withDeadRun: total,
    })
    .describe("As `/events` counts them"),
  keptRejections: count.describe("Those of the range that `/rejections` still lists"),
  empty: z.boolean().describe("Whether no event is stored"),
  sources: z.array(sourceOverview),
  handlers: z.array(handlerSummary),
  ...failedRuns.shape,
  conflicts: count.describe("Entities in conflict"),
});

const attempts = z.object({
  done: count,
  failed: count.describe("A wait that the handler chose is not counted"),
  meanMs: z.number(),
  longestMs: z.number(),
});

export const handlerDetail = z
  .object({
    handler: handlerSummary,
    findings: z.array(finding).describe("What the checks say about it"),
    ...overviewFigures.pick({ range: true, since: true, until: true, bucketSeconds: true }).shape,
    totals: attempts.describe("Attempts in the range"),
    series: z.array(attempts.extend({ at: time })).describe("One point per bucket, oldest first, with no gaps"),
    ...failedRuns.shape,
  })
  .meta({ id: "HandlerDetail" });

export type OverviewQuery = z.input<typeof overviewQuery>;
export type Overview = z.infer<typeof overviewFigures>;
export type SourceOverview = z.infer<typeof sourceOverview>;
export type HandlerSummary = z.infer<typeof handlerSummary>;
export type HandlerDetail = z.infer<typeof handlerDetail>;
export type ErrorGroup = z.infer<typeof errorGroup>;
export type ErrorGroups = z.infer<typeof deadGroups>;
export type FailedRuns = z.infer<typeof failedRuns>;
export type Finding = z.infer<typeof finding>;
