// Jobs and the sweep dispatch events in the order of arrival, so an event would wait for the whole backlog of another
// tenant. While a source with tenants is busy, this also dispatches a few of the oldest events of each tenant in turn.
// Their jobs later find nothing to do.

import type { EventId } from "@hookwell/core";
import { type Database, findInboxTurns } from "@hookwell/db";
import { oneAtATime, pause } from "@hookwell/service";

const LIMITS = { tenants: 50, eventsEach: 10 };

/** Keeps the cost small, and still reaches 500 tenants in a second. */
const PAUSE_MS = 100;

export interface TurnParts {
  sql: Database;
  stopping: AbortSignal;
  dispatch(eventIds: EventId[]): Promise<unknown>;
  onError(error: unknown): void;
}

/** Returns a function to call after each dispatch of the source. It does nothing while the last round is under way. */
export function createTenantTurns(source: string, { sql, stopping, dispatch, onError }: TurnParts): () => void {
  let lastTenant = "";

  async function giveTurns(): Promise<void> {
    await pause(PAUSE_MS, stopping);
    if (stopping.aborted) return;
    const turns = await findInboxTurns(sql, source, lastTenant, LIMITS);
    lastTenant = turns[LIMITS.tenants - 1]?.tenant ?? "";
    if (turns.length > 0) await dispatch(turns.flatMap((turn) => turn.eventIds));
  }

  return oneAtATime(() => giveTurns().catch(onError));
}
