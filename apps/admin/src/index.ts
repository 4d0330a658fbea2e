export type { BodyView, Change, HeaderList, Page, Preview } from "@hookwell/operations";
export type { ImportPreview } from "@hookwell/transfer";
export { type OpenAdmin, openAdmin } from "./open-admin.ts";
export type * from "./operations/index.ts";
export { diagnose } from "./operations/index.ts";
export type {
  EntityDetail,
  EntityPage,
  EntitySummary,
  EventDetail,
  EventPage,
  EventSummary,
  Run,
} from "./operations/schemas/events.ts";
export type { DeadGroups, Finding, HandlerSummary, Overview } from "./operations/schemas/overview.ts";
export type { Explanation, RejectionSummary } from "./operations/schemas/rejections.ts";
export type { TenantDetail } from "./operations/schemas/tenants.ts";
export { startAdmin } from "./start-admin.ts";
