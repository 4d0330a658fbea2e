// A refresh is the vendor's API's answer about one entity, stored as an event. It competes with the vendor's own events
// under the usual ordering rule. The risk is that it hides a change which came after the answer was read. So it gets
// the earliest time that still replaces the current state, and it loses every tie.

import type { Source } from "../config/source.ts";
import { NO_EVENT } from "../ids.ts";
import { nsFromMs } from "../instant.ts";
import type { EntityName } from "./entity-name.ts";
import { MAX_AHEAD_MS, type StatusUpdate } from "./facts.ts";
import { advanceEntity, type EntityState } from "./ordering.ts";

/** Allows for a vendor's clock that is behind ours, for times in whole seconds, and for an API that lags. */
export const REFRESH_MARGIN_MS = 5000;

const MICROSECOND_NS = 1000n;

/** Below any rank that a provider gives. */
export const REFRESH_RANK = -1e15;

/**
 * What came of asking. `overtaken`: the entity changed during the request. `outdated`: the answer differs, but the
 * ordering rule puts it before the current state.
 */
export const REFRESH_OUTCOMES = ["refreshed", "unchanged", "overtaken", "outdated", "failed"] as const;
export type RefreshOutcome = (typeof REFRESH_OUTCOMES)[number];

/** What the API said about an entity. */
export interface VendorStatus {
  status: string;
  /** The vendor's own update time, if the answer has one. */
  changedAtNs: bigint | undefined;
  /** When the request started. */
  askedAtMs: number;
}

function timeOfRefresh(current: EntityState, { changedAtNs, askedAtMs }: VendorStatus): bigint {
  // As with a delivery, a time far ahead would freeze the entity. One that is zero or less is a placeholder.
  const isUsable = changedAtNs !== undefined && changedAtNs > 0n && changedAtNs <= nsFromMs(askedAtMs + MAX_AHEAD_MS);
  if (isUsable) return changedAtNs;
  const [afterCurrent, beforeRequest] = [current.changedAtNs + MICROSECOND_NS, nsFromMs(askedAtMs - REFRESH_MARGIN_MS)];
  return afterCurrent > beforeRequest ? afterCurrent : beforeRequest;
}

/** The update that a refresh offers for its entity. None of it is read from the payload. */
export function refreshUpdate(
  source: Source,
  { tenant, kind, scope, id }: EntityName,
  { status, changedAtNs }: Pick<StatusUpdate, "status" | "changedAtNs">,
): StatusUpdate {
  const provisionalStatuses = source.options.entity ? undefined : source.provider.provisionalStatuses;
  return { tenant, kind, scope, id, status, changedAtNs, rank: REFRESH_RANK, formerly: [], provisionalStatuses };
}

/**
 * Returns the update to store for an answer, or why there is none. `asked` is the entity's state before the request,
 * and `current` is its state now. An answer that confirms one side of a conflict is stored, because that settles it.
 */
export function judgeAnswer(
  source: Source,
  name: EntityName,
  { asked, current }: { asked: EntityState; current: EntityState },
  answer: VendorStatus,
): StatusUpdate | "unchanged" | "overtaken" | "outdated" {
  // Erasure clears the status and leaves the version as it is.
  if (current.version !== asked.version || current.status !== asked.status) return "overtaken";
  const isSame = answer.status === current.status;
  if (isSame && !current.conflict) return "unchanged";
  const update = refreshUpdate(source, name, { status: answer.status, changedAtNs: timeOfRefresh(current, answer) });
  if (advanceEntity(current, { ...update, eventId: NO_EVENT, eventKey: "" }).ordering === "applied") return update;
  return isSame ? "unchanged" : "outdated";
}
