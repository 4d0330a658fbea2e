import type { EventId, RunId } from "@hookwell/core";

/** A run that has just become pending, so that its handler's workers should be woken. */
export interface QueuedRun {
  eventId: EventId;
  handler: string;
}

export interface Claim {
  runId: RunId;
  /** Never reused. Every later change to the run must present it. The runs of one batch share a token. */
  token: string;
}
