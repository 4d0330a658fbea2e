import { z } from "zod";
import { count, rowId, time } from "./common.ts";

export const RANGES = ["1h", "24h", "7d", "30d"] as const;

export const overviewQuery = z.strictObject({ range: z.enum(RANGES).optional().describe("`24h` by default") });

const tally = z.object({ accepted: count, duplicate: count, rejected: count });

export const sourceOverview = z.object({
  name: z.string(),
  provider: z.string(),
  totals: tally.describe("Deliveries in the range"),
  series: z.array(tally.extend({ at: time })).describe("One point per bucket, oldest first, with no gaps"),
  backlog: count.describe("Events that await dispatch"),
  oldestSeconds: z.number(),
  secrets: z.array(z.object({ label: z.string(), matchedAt: time.nullable() })).describe("As configured"),
});

export const handlerSummary = z
  .object({
    name: z.string(),
    source: z.string(),
    patterns: z.array(z.string()).describe("For `onEvery`"),
    entityKind: z.string().nullable().describe("For `onLatest`"),
    paused: z.boolean(),
    workers: count.describe("The live workers that serve it"),
    backlog: count.describe("Pending runs that are due"),
    oldestSeconds: z.number(),
    delayed: count.describe("Pending runs that wait for a retry"),
    running: count,
    dead: count,
  })
  .meta({ id: "Handler" });

export const deadGroup = z.object({
  handler: z.string(),
  error: z.string().nullable().describe("The first line of the latest one. Errors that differ only in ids group"),
  count,
  lastAt: time,
  eventId: rowId.describe("The latest one"),
});

export const overview = z.object({
  range: z.enum(RANGES),
  bucketSeconds: count,
  empty: z.boolean().describe("Whether no event is stored"),
  sources: z.array(sourceOverview),
  handlers: z.array(handlerSummary),
  deadGroups: z.array(deadGroup).describe("Of each handler's latest 2,000 dead runs; the 20 largest groups"),
  conflicts: count.describe("Entities in conflict"),
});

export const finding = z
  .object({
    check: z.string(),
    level: z.enum(["ok", "warning", "problem"]),
    detail: z.string(),
    remedy: z.string().nullable().describe("Null only for `ok`"),
  })
  .meta({ id: "Finding" });

export type OverviewQuery = z.input<typeof overviewQuery>;
export type Overview = z.infer<typeof overview>;
export type SourceOverview = z.infer<typeof sourceOverview>;
export type HandlerSummary = z.infer<typeof handlerSummary>;
export type DeadGroup = z.infer<typeof deadGroup>;
export type Finding = z.infer<typeof finding>;
