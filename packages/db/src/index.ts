export * from "./backlog.ts";
export * from "./check-database.ts";
export * from "./connect.ts";
export { sqlState } from "./connection/driver.ts";
export { Link, linkTo } from "./connection/link.ts";
export * from "./definitions/handlers.ts";
export * from "./definitions/readings.ts";
export * from "./definitions/sources.ts";
export { checkFormat, FORMAT } from "./format.ts";
export * from "./installation.ts";
export * from "./migrations/apply.ts";
export { countMissingMigrations } from "./migrations/journal.ts";
export * from "./planner.ts";
export * from "./processes/ingests.ts";
export * from "./processes/key-users.ts";
export * from "./processes/leases.ts";
export { createPresence, isLive, isLiveWorker, type Presence, pruneProcesses } from "./processes/presence.ts";
export * from "./rejections/keep.ts";
export * from "./rejections/read.ts";
export * from "./schema/access.ts";
export * from "./schema/alerts.ts";
export * from "./schema/audit.ts";
export * from "./schema/catch-up.ts";
export * from "./schema/definitions.ts";
export * from "./schema/encryption.ts";
export * from "./schema/events.ts";
export * from "./schema/operations.ts";
export * from "./schema/previews.ts";
export * from "./schema/processes.ts";
export * from "./schema/refresh.ts";
export * from "./schema/reindex.ts";
export * from "./schema/runs.ts";
export * from "./schema/views.ts";
export * from "./sql/aliases.ts";
export * from "./sql/conditions.ts";
export { aliasOf, type Fragment, fragment, joined, literal } from "./sql/fragment.ts";
export * from "./sql/lists.ts";
export { type Database, databaseOn, onlyRow, type Queryable, type Statement } from "./sql/queryable.ts";
export { Cipher, formatKeyId, idOfKey } from "./store/content/cipher.ts";
export * from "./store/content/codec.ts";
export { Keyring, UnreadableError } from "./store/content/keyring.ts";
export {
  type Rewrite,
  rewriteBatchHeaders,
  rewriteErrors,
  rewriteEvents,
  rewriteRejections,
} from "./store/content/rewrite.ts";
export { followFormerNames } from "./store/entities/former-names.ts";
export * from "./store/entities/hold-entities.ts";
export { writePlan } from "./store/entities/write-plan.ts";
export { lockAgainstErasure, lockAgainstReindex } from "./store/erasure-lock.ts";
export * from "./store/events/basis.ts";
export { deleteUnusedHeaders } from "./store/events/batch-headers.ts";
export {
  correctWaitingEvents,
  findMissingAliases,
  recordCorrectedKeys,
  recordLabels,
} from "./store/events/corrections.ts";
export * from "./store/events/count-duplicates.ts";
export * from "./store/events/dispatch-events.ts";
export * from "./store/events/inbox-turns.ts";
export * from "./store/events/look-up.ts";
export * from "./store/events/seed.ts";
export * from "./store/events/store-deliveries.ts";
export * from "./store/events/take-events.ts";
export * from "./store/runs/claim-runs.ts";
export type { ClaimRules } from "./store/runs/claim-statement.ts";
export {
  CLAIM_LOST,
  fenceArguments,
  ROLLBACK_DEADLINE_MS,
  runSessionName,
  serverTimeoutMs,
} from "./store/runs/fence.ts";
export * from "./store/runs/find-work.ts";
export * from "./store/runs/move-runs.ts";
export type { QueuePosition } from "./store/runs/next-in-line.ts";
export * from "./store/runs/rate-windows.ts";
export * from "./store/runs/recover-runs.ts";
export * from "./store/runs/run-conditions.ts";
export * from "./store/runs/settle-runs.ts";
export * from "./tallies.ts";
