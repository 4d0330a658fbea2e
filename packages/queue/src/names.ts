import type { JobOutcome } from "./consumer.ts";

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

/** One run, a group of them, or the notice that one of a group is dead. */
export type HandlerJob = RunJob | { runs: RunJob[] } | (RunJob & { dead: JobOutcome });

// BullMQ refuses an id that is an integer or holds a colon.
export const eventsJobId = (job: EventsJob) => `events-${job.eventIds[0]}`;
export const runJobId = (job: RunJob) => `run-${job.runId}-${job.generation}`;
