import type { OrderingReason } from "@hookwell/core";

export const ORDERING_REASONS: Record<OrderingReason, string> = {
  first: "It gave its entity the first state, so there was nothing to compare it with.",
  newer: "Its changedAt was later than the entity's.",
  older: "An event with a later changedAt had already arrived, so it changed nothing.",
  replaced_provisional: "The entity's status was provisional, and any other status replaces that, whatever its time.",
  provisional: "Its status is provisional, so it cannot replace the entity's, whatever its time.",
  has_time: "It has a changedAt, which beats a state that has only a rank.",
  has_only_rank: "It has only a rank, which loses to a state that has a changedAt.",
  rank_won: "It has no changedAt, and its rank was higher than the entity's.",
  rank_lost: "It has no changedAt, and its rank was lower than the entity's.",
  tie_payload_won: "It tied with the entity's state, and won because the payloads show that it came later.",
  tie_payload_lost: "It tied with the entity's state, and lost because the payloads show that it came earlier.",
  tie_rank_won: "It tied with the entity's state, and won by its higher rank.",
  tie_rank_lost: "It tied with the entity's state, and lost by its lower rank.",
  tie_key_won: "It tied with the entity's state, and won only by its greater key, which is arbitrary.",
  tie_key_lost: "It tied with the entity's state, and lost only by its lesser key, which is arbitrary.",
  reindexed: "A reindex read the entity's events again, and found that this one had the newest state.",
  higher_rank: "It won by its rank, or over a provisional status. Which of the two was not recorded.",
  lower_rank: "It lost by its rank, or by its provisional status. Which of the two was not recorded.",
  tie_won: "It tied with the entity's state, and won by its payload or its key. Which of the two was not recorded.",
  tie_lost: "It tied with the entity's state, and lost by its payload or its key. Which of the two was not recorded.",
  tenant_threw: "tenants.from failed on it. Its tenant is unknown, so it changes no entity.",
  notice: "It holds no state. That is read from the vendor's API, and stored as a further event.",
  other_mode: "It is not of the source's mode, so it changes no entity and runs no handler unless you replay it.",
  entity_threw: "The source's entity function threw on its payload.",
  entity_incomplete: "Its entity has no kind or no id.",
  time_missing: "It has no changedAt and no rank.",
  time_unreadable: "Its changedAt is not a time that Hookwell can read, so it changed nothing.",
  time_ahead:
    "Its changedAt was over 24 hours after its arrival. Such a time would beat every real update, so it changed nothing.",
};

/** Like `orderingLabel`, for an event as the API gives it. */
export const orderingWord = (event: { ordering: string | null; otherMode: boolean; notice: boolean }) =>
  event.otherMode ? "other mode" : event.notice ? "notice" : event.ordering;

/** The reason for an event's ordering, for a terminal. */
export const whyText = ({ why, unusableTime }: { why: string | null; unusableTime: string | null }) =>
  unusableTime ? `${why} The value is ${unusableTime}` : why;
