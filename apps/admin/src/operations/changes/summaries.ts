import type { Counts } from "@hookwell/db";
import type { Change } from "../schemas/changes.ts";
import { counted } from "../words.ts";

export function describeErasure({ events = 0, entities = 0, runs = 0, rejections = 0 }: Counts): string {
  const kept = counted(rejections, "kept rejection");
  const statuses = counted(entities, "entity status", "entity statuses");
  return `${counted(events, "event")}, ${statuses} and ${kept}, cancelling ${counted(runs, "run")}`;
}

type Summarize = (request: Change["request"], counts: Counts) => string;

/** What a change has done, as a sentence. */
export const SUMMARIES: Record<Change["action"], Summarize> = {
  replay: ({ handler }, { queued = 0, superseded = 0 }) =>
    `Queued ${counted(queued, "run")} of ${handler}` +
    (superseded > 0 ? `, and closed ${counted(superseded, "dead run")} that a newer state had overtaken.` : "."),
  cancel: ({ handler }, { cancelled = 0 }) => `Cancelled ${counted(cancelled, "run")} of ${handler}.`,
  pause: ({ handler }) => `Paused ${handler}.`,
  resume: ({ handler }) => `Resumed ${handler}.`,
  retire: ({ handler }, { cancelled = 0 }) => `Retired ${handler}, cancelling ${counted(cancelled, "run")}.`,
  seed: ({ source }, { seeded = 0, known = 0 }) =>
    `Seeded ${counted(seeded, "key")} for ${source}; ${counted(known, "was", "were")} known already.`,
  retry: ({ source }, { accepted = 0, duplicate = 0, refused = 0 }) =>
    `Retried ${counted(accepted + duplicate + refused, "rejection")} of ${source}: ` +
    `${accepted} accepted, ${duplicate} duplicate, ${refused} refused again.`,
  erase: (_, counts) => `Erased ${describeErasure(counts)}.`,
};
