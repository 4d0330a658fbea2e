import { ORDERINGS } from "@hookwell/core";
import { z } from "zod";
import { name, rowId, tenantId, typed } from "./common.ts";

export const EVENT_STATES = ["pending", "done", "dead"] as const;

const oneOf = <const Values extends readonly [string, ...string[]]>(values: Values) =>
  z.preprocess((value: string) => (typeof value === "string" ? value.toLowerCase() : value), z.enum(values));

export const eventFilters = z.strictObject({
  id: rowId.optional().describe("One event"),
  source: name.optional(),
  tenant: tenantId.optional(),
  type: name.optional().describe("A type, or a prefix such as `message.*`"),
  state: oneOf(EVENT_STATES).optional(),
  ordering: oneOf(ORDERINGS).optional(),
  key: typed.optional().describe("The provider's id for the event"),
  entity: typed.optional().describe("An entity's id"),
  subject: typed.optional().describe("Whose personal data it is"),
  since: name
    .optional()
    .describe("Received at or after: ISO 8601 (UTC without a zone), a Unix time, or an age such as `6h`"),
  until: name.optional().describe("Received before"),
});

export type EventFilters = z.input<typeof eventFilters>;
