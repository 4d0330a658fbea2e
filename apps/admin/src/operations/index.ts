export type { BodyView, HeaderList, Page, Paging, Total } from "@hookwell/operations";
export {
  ACTIONS,
  asOperationError,
  type CancelRequest,
  type CatchUpRequest,
  type Change,
  cancelRequest,
  catchUpRequest,
  change,
  confirmation,
  type EntityName,
  type EraseRequest,
  EVENT_STATES,
  type EventFilters,
  entityName,
  eraseRequest,
  eventFilters,
  fixPeriod,
  type HandlerRequest,
  handlerRequest,
  MAX_SEED_KEYS,
  OperationError,
  type Preview,
  type PreviewName,
  preview,
  previewId,
  type ReplayRequest,
  type RetryRequest,
  replayRequest,
  retryRequest,
  type SavedPreview,
  type SeedRequest,
  type SourceRequest,
  seedRequest,
  sourceRequest,
} from "@hookwell/operations";
export { type ImportPreview, type ImportQuery, importPreview, importQuery } from "@hookwell/transfer";
export { createOperations } from "./create-operations.ts";
export { diagnose } from "./doctor/diagnose.ts";
export type { BulkChange, Operations, SharedOperations } from "./operations.ts";
export * from "./schemas/events.ts";
export * from "./schemas/overview.ts";
export * from "./schemas/rejections.ts";
export * from "./schemas/tenants.ts";
