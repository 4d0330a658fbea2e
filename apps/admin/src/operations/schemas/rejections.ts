import { count, headerList, hints, name, page, paging, rowId, tenantId, time } from "@hookwell/operations";
import { z } from "zod";

export const rejectionQuery = z.strictObject({
  source: name.optional(),
  tenant: tenantId.optional(),
  code: name.optional(),
  since: name.optional().describe("Received at or after, written as for `/events`"),
  until: name.optional().describe("Received before"),
  ...paging,
});

export const rejectionSummary = z
  .object({
    id: rowId,
    source: z.string(),
    tenant: z.string().nullable().describe("From the URL"),
    receivedAt: time,
    code: z.string(),
    detail: z.string().describe("What the sender was told"),
    retryable: z.boolean(),
    retryState: z.enum(["requested", "checking", "accepted", "duplicate", "skipped", "refused"]).nullable(),
    bodyBytes: count.nullable().describe("Null where the body is not kept"),
  })
  .meta({ id: "Rejection" });

export const rejectionPage = page(rejectionSummary).extend({
  kept: count.describe("Of all pages. Old rejections are dropped, and a flood may exceed what is kept"),
  hints,
});

export const CAUSES = [
  "verifies_now",
  "recovered",
  "clock_skew",
  "timestamp_unit",
  "secret_white_space",
  "secret_encoding",
  "other_source",
  "body_reserialised",
  "body_compressed",
  "public_url",
  "credentials",
  "not_signed",
  "too_large",
  "unknown",
  "unknown_tenant",
  "vendor_key",
] as const;

/** It has no body: some vendors put the signature there. */
export const explanation = rejectionSummary
  .extend({
    cause: z.enum(CAUSES),
    explanation: z.string(),
    remedy: z.string(),
    tried: z.array(z.string()).describe("The causes that were ruled out, in words"),
    unchecked: z.array(z.string()).describe("What could not be tried, and why"),
    method: z.string(),
    headers: headerList,
    hidden: z.boolean().optional().describe("True for a viewer, who gets no headers"),
  })
  .meta({ id: "Explanation" });

export type RejectionSummary = z.infer<typeof rejectionSummary>;
export type Explanation = z.infer<typeof explanation>;
