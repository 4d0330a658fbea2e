export const eventsQueueName = (source: string) => `events-${source}`;
export const handlerQueueName = (handler: string) => `handler-${handler}`;

/** The new events of one source in one commit. No job ever holds a payload. */
export interface EventsJob {
  eventIds: string[];
}

export interface RunJob {
  runId: string;
  eventId: string;
  generation: number;
  /** Whether the run must have a process to itself. */
  alone: boolean;
}

// BullMQ refuses an id that is an integer or holds a colon.
export const eventsJobId = (job: EventsJob) => `events-${job.eventIds[0]}`;
export const runJobId = (job: RunJob) => `run-${job.runId}-${job.generation}`;
