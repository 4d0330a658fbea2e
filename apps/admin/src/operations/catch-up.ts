import type { CatchUpStatus } from "@hookwell/catch-up";
import { catchUpEveryMs, type Source } from "@hookwell/core";
import type { SourceOverview } from "./schemas/overview.ts";

/** `status` is undefined until a worker has started with the source's schedule. */
export function summarizeCatchUp(source: Source, status: CatchUpStatus | undefined): SourceOverview["catchUp"] {
  if (!source.options.catchUp) return null;
  const { lastListed = 0, lastRecovered = 0, recovered = 0, failures = 0, problem = null } = status ?? {};
  return {
    everyMs: catchUpEveryMs(source) ?? null,
    lastPassAt: status?.lastPassAt?.toISOString() ?? null,
    coveredUntil: status?.coveredUntil.toISOString() ?? null,
    lastListed,
    lastRecovered,
    recovered,
    failures,
    problem,
  };
}
