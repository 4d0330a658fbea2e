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
export { describeTargets, PREVIEW_ROWS, type TargetDescription, type TargetGroup } from "./describe-targets.ts";
export { type EventFilter, type EventState, findTypes, matches } from "./event-filter.ts";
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
