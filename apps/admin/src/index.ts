export type { BodyView, Change, HeaderList, Page, Preview } from "@hookwell/operations";
export type { ImportPreview } from "@hookwell/transfer";
export { type OpenAdmin, openAdmin } from "./open-admin.ts";
export { describeFindings, diagnose } from "./operations/doctor/diagnose.ts";
export { COMMAND_GROUPS, DEFINITIONS } from "./operations/list.ts";
export type {
  EntityDetail,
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
