import type { Column } from "drizzle-orm";
import { receipts, runs } from "../../schema/runs.ts";
import { r } from "../../sql/aliases.ts";
import { isIn } from "../../sql/conditions.ts";
import { aliasOf, fragment } from "../../sql/fragment.ts";

const later = aliasOf(runs, "later");

/** A condition on `r`: no replay has made a later run of the same handler and event. */
export const IS_LATEST_RUN = fragment<boolean>`not exists (
  select from ${later} where ${later.eventId} = ${r.eventId} and ${later.handler} = ${r.handler} and ${later.id} > ${r.id}
)`;

/** The condition of the index `runs_unsettled`. See unsettled-runs.ts. */
export const isUnsettled = (run: Record<"claim" | "state", Column>) =>
  fragment<boolean>`(${run.claim} is not null and ${run.state} <> 'running')`;

/** A condition on `r`: its handler has committed in this database. */
export const HAS_RECEIPT = fragment<boolean>`exists (select from ${receipts} where ${receipts.runId} = ${r.id} offset 0)`;

/** A condition on a pending run `r`: its handler has chosen to wait, and the wait is not over. */
export const IS_DEFERRED = fragment<boolean>`(${r.deferred} and ${r.dueAt} > now())`;

/** Like `IS_DEFERRED`, for a run in any state. It is false if an outer join found no run. */
export const SHOWS_AS_SCHEDULED = fragment<boolean>`((${isIn(r.state, "pending")} and ${IS_DEFERRED}) is true)`;

/** A condition on a pending run `r`: it has failed, and waits for its next attempt. */
export const AWAITS_RETRY = fragment<boolean>`(not ${r.deferred} and ${r.dueAt} > now())`;
