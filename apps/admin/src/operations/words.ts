import type { OrderingReason } from "@hookwell/core";

export const ORDERING_REASONS: Record<OrderingReason, string> = {
  first: "It was the first to arrive for its entity.",
  newer: "Its changedAt was later than the entity's.",
  older: "An event with a later changedAt had already arrived, so it changed nothing.",
  higher_rank: "The provider ranks it higher: its changedAt tied, or the entity's status was provisional.",
  lower_rank: "The provider ranks it lower: its changedAt tied, or its status is provisional.",
  tie_won: "Its changedAt tied with the entity's, and it won by its payload or by having the greater key.",
  tie_lost: "Its changedAt tied with the entity's, and it lost by its payload or by having the lesser key.",
  tenant_threw: "tenants.from failed on it. Its tenant is unknown, so it changes no entity.",
  entity_threw: "The source's entity function threw on its payload.",
  entity_incomplete: "Its entity has no kind or no id.",
  time_missing: "It has no changedAt.",
  time_unreadable: "Its changedAt is not a time.",
  time_ahead: "Its changedAt was over 24 hours ahead of its arrival, so no later event could have replaced it.",
};
