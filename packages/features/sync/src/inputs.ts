import { DAY_MS } from "@hookwell/core";
import { entityName } from "@hookwell/operations";
import { z } from "zod";

export const syncInput = entityName.extend({
  tenant: entityName.shape.tenant.describe("Needed if the entity has one"),
  waitMs: z.number().min(0).max(DAY_MS).optional().describe("5,000 by default"),
});

export const waitInput = syncInput.extend({
  statuses: z.array(z.string()).optional().describe("Without any, it waits until the entity exists"),
});
