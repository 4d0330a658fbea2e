import { catchUpEveryMs, type Source } from "@hookwell/core";
import { count, time } from "@hookwell/operations";
import { z } from "zod";
import type { CatchUpStatus } from "./status.ts";

export const catchUpOverview = z.object({
  everyMs: count.nullable().describe("Null if it runs only on request"),
  lastPassAt: time.nullable().describe("When the last complete pass ended"),
  nextPassAt: time.nullable().describe("Until when the schedule is waiting. Null if a pass is due or under way"),
  coveredUntil: time.nullable().describe("The schedule has listed the events up to this time"),
  lastListed: count,
  lastRecovered: count,
  recovered: count.describe("Events recovered since the last whole day without any"),
  failures: count.describe("Failed attempts since the last complete pass"),
  problem: z.string().nullable().describe("Why the last of them failed"),
});

/** `status` is undefined until a worker has started with the source's schedule. */
export function summarizeCatchUp(
  source: Source,
  status: CatchUpStatus | undefined,
): z.infer<typeof catchUpOverview> | null {
  if (!source.options.catchUp) return null;
  const { lastListed = 0, lastRecovered = 0, recovered = 0, failures = 0, problem = null } = status ?? {};
  return {
    everyMs: catchUpEveryMs(source) ?? null,
    lastPassAt: status?.lastPassAt?.toISOString() ?? null,
    nextPassAt: status?.nextPassAt?.toISOString() ?? null,
    coveredUntil: status?.coveredUntil.toISOString() ?? null,
    lastListed,
    lastRecovered,
    recovered,
    failures,
    problem,
  };
}
