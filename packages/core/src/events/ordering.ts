// The ordering rule. Vendors deliver events late and out of order, so each entity keeps a "winner": the event that
// describes its newest state. The risk is that an old status replaces a newer one, so the winner is chosen from the
// events' content and never from their order of arrival.

import type { EventId, EventKey } from "../ids.ts";
import { isRankTime } from "./rank-times.ts";
import { lastOfTie, MAX_TIED_EVENTS, type Revision, showSameState } from "./ties.ts";

export const ORDERINGS = ["applied", "stale", "unordered"] as const;
export type Ordering = (typeof ORDERINGS)[number];

type Fault = "tenant_threw" | "entity_threw" | "entity_incomplete" | "time_missing" | "time_unreadable" | "time_ahead";
/** A *notice* says only that its entity has changed, and the state is read from the vendor's API. */
export type UnorderedReason = Fault | "notice" | "other_mode";

/** Each rule that can decide between two events, with the reason that is stored if the new event wins or loses by it. */
const RULES = {
  provisional: ["replaced_provisional", "provisional"],
  time: ["newer", "older"],
  timeOverRank: ["has_time", "has_only_rank"],
  rank: ["rank_won", "rank_lost"],
  tiePayload: ["tie_payload_won", "tie_payload_lost"],
  tieRank: ["tie_rank_won", "tie_rank_lost"],
  tieKey: ["tie_key_won", "tie_key_lost"],
} as const;

type Rule = keyof typeof RULES;
type OrderedReason = "first" | (typeof RULES)[Rule][number];
/** Older records have these. Each stands for several rules, and the record does not say which, so it cannot be converted. */
type VagueReason = "higher_rank" | "lower_rank" | "tie_won" | "tie_lost";
export type OrderingReason = OrderedReason | UnorderedReason | VagueReason | "reindexed";

/** An `unordered` event is usually a fault, so the two kinds that are not have their own labels. */
export const orderingLabel = ({ ordering, reason }: { ordering: Ordering | null; reason: OrderingReason | null }) =>
  reason === "notice" || reason === "other_mode" ? reason : ordering;

/** An event that may become its entity's winner. */
export interface Candidate {
  eventId: EventId;
  eventKey: EventKey;
  status: string | null;
  changedAtNs: bigint;
  rank: number;
  /** Read from the payload, where the provider can. Neither of these is stored. */
  revision?: Revision;
  provisionalStatuses?: readonly string[];
}

export type RevisedCandidate = Candidate & { revision: Revision };

export interface EntityState extends Candidate {
  conflict: boolean;
  /** Increases whenever the winner or `conflict` changes, which is when `onLatest` handlers must run again. */
  version: number;
  /** Every event with the winner's time, including the winner. Set only if their payloads are available. */
  tied?: readonly RevisedCandidate[];
  /** The time of the latest answer of the vendor's API that showed nothing new, and so was not stored. */
  answeredAtNs?: bigint;
}

export interface Verdict {
  state: EntityState;
  ordering: "applied" | "stale";
  reason: OrderedReason;
}

// Compares UTF-8 bytes. `>` on strings compares UTF-16 units, which sorts some characters differently.
const hasGreaterKey = (one: Candidate, other: Candidate) =>
  Buffer.compare(Buffer.from(one.eventKey), Buffer.from(other.eventKey)) > 0;

const hasRevision = (candidate: Candidate): candidate is RevisedCandidate => candidate.revision !== undefined;

/** The result of comparing an entity's state with a new event: the winner, and whether the true state is in doubt. */
interface Decision {
  winner: Candidate;
  conflict: boolean;
  rule: Rule;
  tied?: readonly RevisedCandidate[];
}

function decideByPayloads(current: EntityState, candidate: Candidate): Decision | undefined {
  const tied = [...(current.tied ?? [current]), candidate];
  if (tied.length > MAX_TIED_EVENTS || !tied.every(hasRevision)) return undefined;
  const { open, last, isInDoubt } = lastOfTie(tied);
  const winner = last.reduce((best, other) => (hasGreaterKey(other, best) ? other : best));
  const loser = winner === candidate ? current : candidate;
  const isLoser = ({ eventId }: Candidate) => eventId === loser.eventId;
  return {
    winner,
    conflict: isInDoubt || last.some((other) => !showSameState(other, winner)),
    rule: last.some(isLoser) ? "tieKey" : open.some(isLoser) ? "tieRank" : "tiePayload",
    tied,
  };
}

function decide(current: EntityState, candidate: Candidate): Decision {
  const outright = (candidateWins: boolean, rule: Rule): Decision =>
    candidateWins
      ? { winner: candidate, conflict: false, rule }
      : { winner: current, conflict: current.conflict, rule, tied: current.tied };

  const isProvisional = ({ status }: Candidate) => candidate.provisionalStatuses?.includes(status ?? "") ?? false;
  if (isProvisional(current) !== isProvisional(candidate)) {
    return outright(isProvisional(current), "provisional");
  }
  if (candidate.changedAtNs !== current.changedAtNs) {
    const ranked = [candidate.changedAtNs, current.changedAtNs].filter(isRankTime).length;
    const rule = ranked === 0 ? "time" : ranked === 1 ? "timeOverRank" : "rank";
    return outright(candidate.changedAtNs > current.changedAtNs, rule);
  }
  const byPayloads = candidate.revision && decideByPayloads(current, candidate);
  if (byPayloads) return byPayloads;
  if (candidate.rank !== current.rank) return outright(candidate.rank > current.rank, "tieRank");

  // If there are payloads but they could not all be compared, the tie may hide a difference.
  const differs = candidate.status !== current.status || candidate.revision !== undefined;
  return {
    winner: hasGreaterKey(candidate, current) ? candidate : current,
    conflict: current.conflict || differs,
    rule: "tieKey",
    tied: current.tied,
  };
}

function stateOf(winner: Candidate, conflict: boolean, version: number, answeredAtNs?: bigint): EntityState {
  const { eventId, eventKey, status, changedAtNs, rank, revision, provisionalStatuses } = winner;
  return {
    eventId,
    eventKey,
    status,
    changedAtNs,
    rank,
    revision,
    provisionalStatuses,
    conflict,
    version,
    answeredAtNs,
  };
}

/**
 * The newest `changedAt` wins, then an event whose payload shows that it came after the others, then the rank, then the
 * key. Before all that, a provisional status loses to any other. Arrival order never decides.
 */
export function advanceEntity(current: EntityState | undefined, candidate: Candidate): Verdict {
  if (!current) return { state: stateOf(candidate, false, 1), ordering: "applied", reason: "first" };
  const { winner, conflict, rule, tied } = decide(current, candidate);
  const isApplied = winner === candidate;
  let state = current;
  if (isApplied || winner.eventId !== current.eventId || conflict !== current.conflict) {
    state = stateOf(winner, conflict, current.version + 1, current.answeredAtNs);
  }
  if (tied !== state.tied) state = { ...state, tied };
  return { state, ordering: isApplied ? "applied" : "stale", reason: RULES[rule][isApplied ? 0 : 1] };
}

/** Returns the state that an entity has after all of these events, or undefined if there are none. */
export function newestOf(candidates: readonly Candidate[]): EntityState | undefined {
  return candidates.reduce<EntityState | undefined>((state, one) => advanceEntity(state, one).state, undefined);
}
