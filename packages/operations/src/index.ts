export {
  type AuditRecord,
  auditBatch,
  CHANGE_STATE,
  closeAudit,
  findSameChange,
  openAudit,
  type Progress,
  readAudit,
  recordFinishedChange,
} from "./audit.ts";
export { recordPayloadRead } from "./audit-reads.ts";
export { countAwaitingDispatch } from "./awaiting-dispatch.ts";
export { breakDown, describeEvents, describeUndispatched, rejectionExample } from "./changes/breakdown.ts";
export { audited, type Batch, type Counted, skipped, type Wording } from "./changes/change-kind.ts";
export { AUDIT_WORDINGS, Changes, isChangeKind } from "./changes/changes.ts";
export { type AnyChange, type DefinedChange, defineChange } from "./changes/define-change.ts";
export type { Command, CommandLine, RequestOptions, Values } from "./command.ts";
export { addCounts, type Counts } from "./counts.ts";
export { type DefinedOperation, defineOperation } from "./define-operation.ts";
export {
  describeTargets,
  type ExampleEvent,
  PREVIEW_ROWS,
  type TargetDescription,
  type TargetGroup,
} from "./describe-targets.ts";
export { EVENT_STATES, type EventState, readTypes, stateOfEvent, storedTypes } from "./event-conditions.ts";
export {
  EVENT_FILTERS,
  type EventFilter,
  eventFilters,
  type Filter,
  flagsOf,
  inOrder,
  matches,
  needsDispatch,
  RUN_FILTERS,
  readFilter,
  schemasOf,
} from "./event-filter.ts";
export { ENTITY_FLAGS, entityName, findEntity } from "./find-entity.ts";
export { type Context, type Download, type Media, type Operation, readRoute, type Upload } from "./operation.ts";
export { asOperationError, OperationError, parseId, UNEXPECTED_ERROR } from "./operation-error.ts";
export { readPage } from "./paging.ts";
export { describeOwner, type Parts, requireSource } from "./parts.ts";
export { fixPeriod, type Period, readPeriod, readTime } from "./period.ts";
export { type AuditedRequest, addTargetIds, deleteErasurePreviews, prunePreviews, targetIds } from "./previews.ts";
export {
  awaitingDispatchNote,
  block,
  describeSummary,
  headerSection,
  pageTable,
  safe,
  section,
  table,
  toSeconds,
} from "./print.ts";
export { matchesForHandler } from "./run-filter.ts";
export { type Change, change, type Preview, preview, type SavedPreview } from "./schemas/changes.ts";
export {
  awaitingDispatch,
  type BodyView,
  bodyView,
  byId,
  count,
  type HeaderList,
  headerList,
  name,
  type Page,
  page,
  paging,
  rowId,
  type Total,
  tenantId,
  time,
  total,
  typed,
} from "./schemas/common.ts";
