// What a preview says of the events on which today's reading fails. An error's message may quote a payload, so it is not shown.
import { counted, groupBy } from "@hookwell/core";
import { PREVIEW_ROWS, type Preview } from "@hookwell/operations";
import type { ReadingFailure, Rereading } from "./rules/reread.ts";

const LEFT = "They will be left as they are.";

const FAILURES: Record<ReadingFailure, { cause: string; result: string }> = {
  entity: { cause: "entity throws, or returns no usable id or time", result: "They will be unordered." },
  tenant: { cause: "tenants.from throws, or finds nobody", result: "They will belong to no tenant and no entity." },
  subject: { cause: "subject throws", result: "They keep the subject that they have, if any." },
  key: { cause: "key throws", result: "A retry of one may not be recognised as a duplicate." },
  decryption: { cause: "admin's encryption keys do not open the body", result: LEFT },
};

export function describeFailures(events: readonly Rereading[]): Pick<Preview, "notes" | "examples"> {
  const failures = events.flatMap(({ failures, unreadable, ...event }) =>
    failures.map((name) => {
      const { cause, result } = FAILURES[name];
      return { ...event, cause, result: name === unreadable ? LEFT : result };
    }),
  );
  const groups = [...groupBy(failures, ({ cause, result }) => `${cause}. ${result}`)];
  return {
    notes: groups.map(([text, alike]) => `For ${counted(alike.length, "event")}, ${text}`),
    examples: groups
      .flatMap(([, alike]) => alike.slice(0, Math.ceil(PREVIEW_ROWS / groups.length)))
      .map(({ eventId, type, eventKey, cause }) => ({ eventId, text: `${type} ${eventKey}: ${cause}` })),
  };
}
