export { type OpenAdmin, openAdmin } from "./open-admin.ts";
export type * from "./operations/index.ts";
export { diagnose } from "./operations/index.ts";
export type { Change, Preview } from "./operations/schemas/changes.ts";
export type { BodyView, HeaderList, Page } from "./operations/schemas/common.ts";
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
export type { ImportPreview } from "./operations/schemas/transfer.ts";
export { type Admin, type AdminOptions, startAdmin } from "./start-admin.ts";
