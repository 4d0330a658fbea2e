import { count, rowId, time } from "@hookwell/operations";
import { z } from "zod";
import { eventSummary } from "./events.ts";
import { finding, handlerSummary } from "./overview.ts";
import { CAUSES } from "./rejections.ts";

const rejectionGroup = z.object({
  code: z.string(),
  count,
  lastAt: time,
  latestId: rowId,
  cause: z.enum(CAUSES).describe("Of the latest one"),
  explanation: z.string(),
  remedy: z.string(),
});

const tenantSource = z.object({
  name: z.string(),
  path: z.string().describe("Where the tenant's vendor sends deliveries"),
  secrets: count
    .nullable()
    .describe("How many `tenants.secrets` returns now. Null if it failed, or the secret is shared"),
  lastEvent: eventSummary.nullable(),
  lastDeliveryAt: time.nullable().describe("Of its last authentic delivery, even if that was a duplicate"),
  backlog: count.describe("Events that await dispatch"),
  rejections: z
    .array(rejectionGroup)
    .describe("Kept and not recovered, by code, latest first. With a shared secret, those of any tenant"),
});

export const tenantDetail = z
  .object({
    id: z.string(),
    findings: z.array(finding).describe("Whether the connection works, and what to do if it does not"),
    sources: z.array(tenantSource).describe("Every source with tenants"),
    handlers: z
      .array(handlerSummary)
      .describe("The handlers of the sources that it uses, with only this tenant's runs counted"),
  })
  .meta({ id: "Tenant" });

export type TenantSource = z.infer<typeof tenantSource>;
export type TenantDetail = z.infer<typeof tenantDetail>;
