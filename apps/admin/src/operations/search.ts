// One text can be several things at once: "6" may be a customer's id, and also Hookwell's id of somebody else's event.
// So each result says how it matched.

import { indexableId, isTenantId } from "@hookwell/core";
import { defineOperation, rowId } from "@hookwell/operations";
import { z } from "zod";
import { listEntities } from "./entities.ts";
import { listEvents } from "./events.ts";
import { EVENT_MATCHES, type Found, found } from "./schemas/events.ts";
import { isKnownTenant } from "./tenants.ts";

/** The API asks for a text, and answers a request without one with no matches. */
const searchText = z
  .string()
  .optional()
  .meta({
    minLength: 1,
    description: "An entity's id, a subject, an event's key or an event's id",
    param: { required: true },
  });

export const search = defineOperation({
  role: "viewer",
  route: "GET /search",
  summary: "Find entities and events by any id",
  input: z.object({ text: searchText }),
  output: found,

  async run(parts, input): Promise<Found> {
    const text = input.text?.trim() ?? "";
    if (text === "") return { entities: [], events: [], more: [], awaitingDispatch: 0 };
    const fields = EVENT_MATCHES.filter((field) => field !== "id" || rowId.safeParse(text).success);
    const couldBeTenant = isTenantId(text) && parts.config.sources.some((source) => source.options.tenants);
    const [entities, isTenant, ...pages] = await Promise.all([
      listEntities.call(parts, { search: text }),
      couldBeTenant && isKnownTenant(parts, text),
      ...fields.map(async (field) => ({ field, ...(await listEvents.call(parts, { [field]: text })) })),
    ]);

    const events = new Map<string, Found["events"][number]>();
    for (const { field, items } of pages) {
      for (const event of items) {
        events.set(event.id, { ...event, matchedBy: [...(events.get(event.id)?.matchedBy ?? []), field] });
      }
    }
    return {
      entities: entities.items.map((entity) => ({
        ...entity,
        matchedBy: entity.id === indexableId(text) ? "id" : "subject",
      })),
      events: [...events.values()],
      tenant: isTenant ? text : undefined,
      more: [{ field: "entities" as const, next: entities.next }, ...pages]
        .filter(({ next }) => next)
        .map(({ field }) => field),
      awaitingDispatch: entities.awaitingDispatch,
    };
  },
});
