export const eventsQueueName = (source: string) => `events-${source}`;
export const handlerQueueName = (handler: string) => `handler-${handler}`;

/** New events of one source, from one or more commits. No job ever holds a payload. */
export interface EventsJob {
  eventIds: string[];
}

// BullMQ refuses an id that is an integer or holds a colon.
export const eventsJobId = (job: EventsJob) => `events-${job.eventIds[0]}`;

/**
 * A job in a handler's queue. Any of them only wakes a worker, which then asks Postgres what to run. The fields are for
 * people who read Bull Board, and nothing depends on them.
 */
export interface HandlerJob {
  /** The first few events that caused the job. */
  eventIds?: string[];
  /** How many more events there were. */
  moreEvents?: number;
  /** For a retry or a dead run. */
  runId?: string;
  /** For a dead run. It never holds the error's message, which may quote a payload. */
  failure?: { note: string; trace: string };
}
