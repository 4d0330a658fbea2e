// What a preview says of the events on which today's reading fails, or which would leave their entities. An error's
// message may quote a payload, so it is not shown.
import { counted, entityOf, groupBy } from "@hookwell/core";
import { PREVIEW_ROWS, type Preview } from "@hookwell/operations";
import type { ReadingFailure, Rereading } from "./rules/reread.ts";

const LEFT = "They will be left as they are.";

const FAILURES: Record<ReadingFailure, { cause: string; result: string }> = {
  entity: { cause: "entity throws, or returns no usable id or time", result: "They will be unordered." },
  tenant: { cause: "tenants.from throws, or finds nobody", result: "They will belong to no tenant and no entity." },
  subject: { cause: "subject throws", result: "They keep the subject that they have, if any." },
  key: { cause: "key throws", result: "A retry of one may not be recognised as a duplicate." },
  decryption: { cause: "the encrypted body is damaged", result: LEFT },
};

const DROPPED = {
  cause: "entity no longer describes one",
  result: "They will leave their entities, and an entity with no event left is removed.",
};

function lossesOf({ failures, unreadable, before, after }: Rereading) {
  if (failures.length === 0) return entityOf(before) && !entityOf(after) ? [DROPPED] : [];
  return failures.map((name) => ({ ...FAILURES[name], ...(name === unreadable && { result: LEFT }) }));
}

export function describeLosses(events: readonly Rereading[]): Pick<Preview, "notes" | "examples"> {
  const losses = events.flatMap((event) => lossesOf(event).map((loss) => ({ ...event, ...loss })));
  const groups = [...groupBy(losses, ({ cause, result }) => `${cause}. ${result}`)];
  return {
    notes: groups.map(([text, alike]) => `For ${counted(alike.length, "event")}, ${text}`),
    examples: groups
      .flatMap(([, alike]) => alike.slice(0, Math.ceil(PREVIEW_ROWS / groups.length)))
      .map(({ eventId, type, eventKey, cause }) => ({ eventId, text: `${type} ${eventKey}: ${cause}` })),
  };
}
