import type { UnorderedReason } from "./facts.ts";

export const ORDERINGS = ["applied", "stale", "unordered"] as const;
export type Ordering = (typeof ORDERINGS)[number];

type OrderedReason = "first" | "newer" | "older" | "higher_rank" | "lower_rank" | "tie_won" | "tie_lost";
export type OrderingReason = OrderedReason | UnorderedReason;

/** One event's bid to be its entity's winner. */
export interface Candidate {
  eventId: string;
  eventKey: string;
  status: string | null;
  changedAtNs: bigint;
  rank: number;
}

export interface EntityState extends Candidate {
  conflict: boolean;
  /** Grows whenever the winner or `conflict` changes: whenever `onLatest` has something new to hear. */
  version: number;
}

export interface Verdict {
  state: EntityState;
  ordering: "applied" | "stale";
  reason: OrderedReason;
}

/** The newest `changedAt` wins, then the rank, then the key. Arrival order never decides. */
export function advanceEntity(current: EntityState | undefined, candidate: Candidate): Verdict {
  const applied = (reason: OrderedReason, conflict = false): Verdict => ({
    state: { ...candidate, conflict, version: (current?.version ?? 0) + 1 },
    ordering: "applied",
    reason,
  });
  if (!current) return applied("first");
  const stale = (reason: OrderedReason, state = current): Verdict => ({ state, ordering: "stale", reason });

  if (candidate.changedAtNs !== current.changedAtNs) {
    return candidate.changedAtNs > current.changedAtNs ? applied("newer") : stale("older");
  }
  if (candidate.rank !== current.rank) {
    return candidate.rank > current.rank ? applied("higher_rank") : stale("lower_rank");
  }
  const conflict = current.conflict || candidate.status !== current.status;
  // UTF-8 bytes, since `>` on strings compares UTF-16 units and puts emoji elsewhere.
  if (Buffer.compare(Buffer.from(candidate.eventKey), Buffer.from(current.eventKey)) > 0) {
    return applied("tie_won", conflict);
  }
  if (conflict === current.conflict) return stale("tie_lost");
  return stale("tie_lost", { ...current, conflict, version: current.version + 1 });
}
