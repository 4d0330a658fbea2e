export type { QueueSettings } from "./backend.ts";
export type { Consumer, JobOutcome } from "./consumer.ts";
export { eventsQueueName, handlerQueueName, type RunJob } from "./names.ts";
export { migratePostgresQueue } from "./postgres-backend.ts";
export { Queues } from "./queues.ts";
export { MAX_GROUP_RUNS } from "./run-groups.ts";
