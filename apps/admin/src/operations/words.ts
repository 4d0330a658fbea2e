import type { OrderingReason } from "@hookwell/core";

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;
}

export function duration(seconds: number): string {
  if (seconds < 120) return counted(Math.round(seconds), "second");
  if (seconds < 7200) return counted(Math.round(seconds / 60), "minute");
  return seconds < 172_800 ? counted(Math.round(seconds / 3600), "hour") : counted(Math.round(seconds / 86_400), "day");
}

export const ORDERING_REASONS: Record<OrderingReason, string> = {
  first: "It was the first to arrive for its entity.",
  newer: "Its changedAt was later than the entity's.",
  older: "An event with a later changedAt had already arrived, so it changed nothing.",
  higher_rank: "Its changedAt tied with the entity's, and the provider ranks it higher.",
  lower_rank: "Its changedAt tied with the entity's, and the provider ranks it lower.",
  tie_won: "Its changedAt tied with the entity's, and it has the greater key.",
  tie_lost: "Its changedAt tied with the entity's, and it has the lesser key.",
  entity_threw: "The source's entity function threw on its payload.",
  entity_incomplete: "It gives no kind or no id for its entity.",
  time_missing: "It has no changedAt.",
  time_unreadable: "Its changedAt is not a time.",
  time_ahead: "Its changedAt was over 24 hours ahead of its arrival, and would have frozen the entity.",
};
