export {
  type AuditRecord,
  addCounts,
  auditBatch,
  type Counts,
  closeAudit,
  findSameChange,
  listAudit,
  listUnfinished,
  openAudit,
  type Progress,
  readAudit,
  readPosition,
  recordFinishedChange,
  reopenAudit,
  withAuditLock,
} from "./audit.ts";
export { type PayloadRead, recordPayloadRead } from "./audit-reads.ts";
export { countAwaitingDispatch } from "./awaiting-dispatch.ts";
export { breakDown, describeEvents, describeUndispatched } from "./changes/breakdown.ts";
export { ChangeRunner } from "./changes/change-runner.ts";
export { audited, type Batch, type ChangeKind, skipped } from "./changes/define-change.ts";
export { type Content, confirmPreview, expiredPreview, makePreview } from "./changes/previews.ts";
export {
  describeTargets,
  type ExampleEvent,
  PREVIEW_ROWS,
  type TargetDescription,
  type TargetGroup,
} from "./describe-targets.ts";
export { type EventFilter, type EventState, findTypes, matches } from "./event-filter.ts";
export { fixPeriod, type Period, readFilter, readPeriod, readTime, readTypes } from "./filters.ts";
export { type EntityName, entityName, findEntity } from "./find-entity.ts";
export { asOperationError, OperationError, parseId, parseInput } from "./operation-error.ts";
export { readPage } from "./paging.ts";
export { describeOwner, type Parts, requireSource } from "./parts.ts";
export {
  type AuditedRequest,
  addTargetIds,
  addTargets,
  deleteErasurePreviews,
  deletePreview,
  fillPreview,
  markConfirmed,
  openPreview,
  prunePreviews,
  readPreview,
  readTargets,
  targetIds,
} from "./previews.ts";
export { matchesForHandler } from "./run-filter.ts";
export {
  ACTIONS,
  type CancelRequest,
  type CatchUpRequest,
  type Change,
  cancelRequest,
  catchUpRequest,
  change,
  confirmation,
  type EraseRequest,
  eraseRequest,
  type HandlerRequest,
  handlerRequest,
  MAX_SEED_KEYS,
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
} from "./schemas/changes.ts";
export {
  awaitingDispatch,
  type BodyView,
  bodyView,
  count,
  type HeaderList,
  headerList,
  name,
  type Page,
  type Paging,
  page,
  paging,
  rowId,
  type Total,
  tenantId,
  time,
  total,
  typed,
} from "./schemas/common.ts";
export { EVENT_STATES, type EventFilters, eventFilters } from "./schemas/event-filters.ts";
