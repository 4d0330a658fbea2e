import { counted, REFRESH_OUTCOMES } from "@hookwell/core";
import { describeErasure } from "@hookwell/erasure";
import type { Change, Counts } from "@hookwell/operations";
import { describeOwner } from "@hookwell/operations";
import { REFRESH_RESULTS } from "@hookwell/refresh";

type Summarize = (request: Change["request"], counts: Counts) => string;

const SUMMARIES: Record<Change["action"], Summarize> = {
  read: ({ event, rejection }) =>
    event ? `Read the content of event ${event}.` : `Read the headers of rejection ${rejection}.`,
  finish: ({ change }) => `Continued change ${change}, which someone else had started.`,
  replay: ({ handler }, { queued = 0, superseded = 0 }) =>
    `Queued ${counted(queued, "run")} of ${handler}` +
    (superseded > 0 ? `, and closed ${counted(superseded, "dead run")} that a newer state had overtaken.` : "."),
  cancel: ({ handler }, { cancelled = 0 }) => `Cancelled ${counted(cancelled, "run")} of ${handler}.`,
  pause: ({ handler }) => `Paused ${handler}.`,
  resume: ({ handler }) => `Resumed ${handler}.`,
  retire: ({ handler }, { cancelled = 0 }) => `Retired ${handler}, cancelling ${counted(cancelled, "run")}.`,
  "retire-source": ({ source }, { events = 0, entities = 0 }) =>
    `Retired the source ${source}, deleting ${counted(events, "event")} and ${counted(entities, "entity", "entities")}.`,
  "catch-up": (request, { listed = 0, recovered = 0, unrecoverable = 0 }) =>
    `Listed ${counted(listed, "event")} of ${describeOwner(request)}, and recovered ${counted(recovered, "that", "that")} had never arrived.` +
    (unrecoverable > 0
      ? ` Skipped ${counted(unrecoverable, "event")} with no key, time or payload in the list, or over maxBodyBytes.`
      : ""),
  seed: (request, { seeded = 0, known = 0 }) =>
    `Seeded ${counted(seeded, "key")} for ${describeOwner(request)}; ${counted(known, "was", "were")} known already.`,
  retry: (request, { accepted = 0, duplicate = 0, refused = 0, dropped = 0 }) =>
    `Retried ${counted(accepted + duplicate + refused, "rejection")} of ${describeOwner(request)}: ` +
    `${accepted} accepted, ${duplicate} duplicate, ${refused} refused again.` +
    (dropped > 0 ? ` The outcome of ${counted(dropped, "other")} is no longer kept.` : ""),
  reindex: ({ source }, { read = 0, entities = 0, relabelled = 0, queued = 0, unreadable = 0, retries = 0 }) =>
    `Read ${counted(read, "event")} of ${source} again: corrected ${counted(entities, "entity", "entities")} and the ` +
    `type or subject of ${counted(relabelled, "event")}, and queued ${counted(queued, "run")}.` +
    (retries > 0 ? ` Dropped ${counted(retries, "retry", "retries")} that had arrived under a new key.` : "") +
    (unreadable > 0 ? ` Left ${counted(unreadable, "event")} that this config cannot read.` : ""),
  refresh(_, counts) {
    const outcome = REFRESH_OUTCOMES.find((name) => counts[name]);
    return outcome ? REFRESH_RESULTS[outcome] : "Waiting for a worker to ask the vendor.";
  },
  export: (_, { exported = 0, withoutBody = 0 }) =>
    `Exported ${counted(exported, "event")}.` +
    (withoutBody > 0 ? ` ${counted(withoutBody, "has", "have")} no body: pruned, erased or seeded.` : ""),
  import: (_, { imported = 0, duplicate = 0, queued = 0 }) =>
    `Imported ${counted(imported, "event")}; ${counted(duplicate, "was", "were")} stored already.` +
    (queued > 0 ? ` Queued ${counted(queued, "run")}.` : ""),
  erase: (_, counts) => `Erased ${describeErasure(counts)}.`,
};

/** What a change has done, as a sentence or two. */
export function summarize(action: Change["action"], request: Change["request"], counts: Counts): string {
  const { skipped = 0 } = counts;
  const summary = SUMMARIES[action](request, counts);
  return skipped > 0
    ? `${summary} Skipped ${counted(skipped, "that", "that")} had changed since the preview.`
    : summary;
}
