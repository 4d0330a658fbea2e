export type { QueueSettings } from "./backend.ts";
export type { Consumer } from "./consumer.ts";
export { type HandlerJobs, JOB_CAPS } from "./handler-jobs.ts";
export { eventsQueueName, type HandlerJob, handlerQueueName } from "./names.ts";
export { migratePostgresQueue } from "./postgres-migrate.ts";
export { Queues, type WakeUp } from "./queues.ts";
export type { Ledger, LedgerView } from "./redis/ledger.ts";
