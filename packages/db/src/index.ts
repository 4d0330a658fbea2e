export * from "./alert-ledgers.ts";
export * from "./backlog.ts";
export * from "./catch-up/read.ts";
export * from "./catch-up/turns.ts";
export * from "./check-database.ts";
export type { PageOptions } from "./conditions.ts";
export * from "./connect.ts";
export { sqlState } from "./connection/driver.ts";
export { Link, linkTo } from "./connection/link.ts";
export * from "./definitions/move-runs.ts";
export * from "./definitions/readings.ts";
export * from "./definitions/retentions.ts";
export * from "./definitions/sources.ts";
export { formatKeyId, idOfKey } from "./encryption/cipher.ts";
export {
  isEncryptionInUse,
  type KeyUsage,
  MAX_COUNTED_ROWS,
  PLAIN_TEXT,
  readKeyUsage,
  readStoredKeyIds,
  SEVERAL_KEYS,
} from "./encryption/key-usage.ts";
export * from "./encryption/key-users.ts";
export { UnreadableError } from "./encryption/keyring.ts";
export * from "./encryption/reencrypt.ts";
export { FORMAT } from "./format.ts";
export * from "./ingest/former-keys.ts";
export * from "./ingest/heartbeats.ts";
export * from "./ingest/rejections.ts";
export * from "./ingest/store-deliveries.ts";
export * from "./ingest/tallies.ts";
export * from "./installation.ts";
export * from "./migrations/apply.ts";
export { countMissingMigrations } from "./migrations/journal.ts";
export * from "./operator/arrived-names.ts";
export * from "./operator/audit.ts";
export * from "./operator/audit-reads.ts";
export * from "./operator/cancel.ts";
export * from "./operator/count-events.ts";
export * from "./operator/describe-targets.ts";
export * from "./operator/erase.ts";
export * from "./operator/event-filter.ts";
export * from "./operator/handlers.ts";
export * from "./operator/previews.ts";
export * from "./operator/read-dead-runs.ts";
export * from "./operator/read-entities.ts";
export * from "./operator/read-events.ts";
export * from "./operator/read-overview.ts";
export { countLiveWorkers, readServerFacts, type ServerFacts } from "./operator/read-servers.ts";
export * from "./operator/read-sources.ts";
export * from "./operator/read-tenant.ts";
export * from "./operator/rejections.ts";
export * from "./operator/replay.ts";
export * from "./operator/retire-source.ts";
export * from "./operator/seed.ts";
export * from "./operator/sessions.ts";
export { readBasis } from "./refresh/basis.ts";
export * from "./refresh/checks.ts";
export * from "./refresh/store-answer.ts";
export * from "./refresh/turns.ts";
export * from "./reindex/apply.ts";
export * from "./reindex/automatic.ts";
export { correctWaitingEvents } from "./reindex/corrections.ts";
export { countKept, readKept, rereadPage, sampleEventIds } from "./reindex/kept-events.ts";
export { findAbandonedReindexes, findDifferences, scanForReindex } from "./reindex/scan.ts";
export * from "./transaction/app-transaction.ts";
export * from "./transaction/check-app-database.ts";
export { isAboutEndedTransaction } from "./transaction/client-errors.ts";
export * from "./transaction/handler-pool.ts";
export * from "./transaction/handler-transaction.ts";
export * from "./transaction/run-transaction.ts";
export { reportToOwningRun } from "./transaction/stray-errors.ts";
export { recordLateUse } from "./transaction/unawaited-work.ts";
export * from "./transfer/export-events.ts";
export * from "./transfer/import-events.ts";
export * from "./worker/claim-runs.ts";
export * from "./worker/dispatch-events.ts";
export * from "./worker/end-all-leases.ts";
export * from "./worker/find-work.ts";
export { holdEntities } from "./worker/hold-entities.ts";
export * from "./worker/inbox-turns.ts";
export * from "./worker/leases.ts";
export type { QueuePosition } from "./worker/next-in-line.ts";
export * from "./worker/prune.ts";
export * from "./worker/rate-windows.ts";
export * from "./worker/recover-runs.ts";
export * from "./worker/settle-runs.ts";
export * from "./worker/take-events.ts";
