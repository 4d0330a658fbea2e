// What an entity's page shows about its refreshes.

import { canAsk, REFRESH_OUTCOMES, type RefreshOutcome, type SourcedEntityName } from "@hookwell/core";
import { keyOwnerOf } from "@hookwell/db";
import { type Parts, time } from "@hookwell/operations";
import { z } from "zod";
import { findRefreshRule } from "./back-off.ts";
import { readRefreshStanding } from "./planned-checks.ts";

export const refreshStanding = z
  .object({
    requested: z.boolean().describe("Whether an operator's request is waiting for a worker"),
    checkedAt: time.nullable().describe("When the vendor's API was last asked"),
    outcome: z.enum(REFRESH_OUTCOMES).nullable(),
    detail: z.string().nullable().describe("The outcome as a sentence"),
    nextCheckAt: time.nullable(),
  })
  .nullable()
  .describe("Null if the entity cannot be refreshed");

export const REFRESH_RESULTS: Record<RefreshOutcome, string> = {
  refreshed: "The vendor's answer was stored as the entity's newest state.",
  unchanged: "The vendor's API shows the same state.",
  overtaken: "The entity changed during the request, so the answer was discarded.",
  outdated: "The vendor's API shows a state that seems to be older, so it was not stored.",
  failed: "The vendor's API gave no usable answer.",
};

/** Null where the entity cannot be refreshed. */
export async function describeRefreshing(
  { sql, config }: Parts,
  name: SourcedEntityName,
): Promise<z.infer<typeof refreshStanding>> {
  const source = config.sources.find((one) => one.name === name.source);
  if (!source || !canAsk(source)) return null;
  const standing = await readRefreshStanding(sql, name, keyOwnerOf(source, name));
  if (!standing || standing.isErased) return null;
  const { isRequested, checkedAt, outcome, problem, dueAt } = standing;
  const isPlanned = dueAt && (standing.isInDoubt || findRefreshRule(source, name.kind, standing.status));
  return {
    requested: isRequested,
    checkedAt: checkedAt?.toISOString() ?? null,
    outcome,
    detail: problem ?? (outcome && REFRESH_RESULTS[outcome]),
    nextCheckAt: isPlanned ? dueAt.toISOString() : null,
  };
}
