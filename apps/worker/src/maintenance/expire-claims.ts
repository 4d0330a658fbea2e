import { type Database, releaseExpiredClaims } from "@hookwell/db";
import type { Queues } from "@hookwell/queue";
import type { Log } from "@hookwell/service";
import type { AttemptTally } from "../attempt-tally.ts";
import type { Lease } from "../schedule/lease.ts";

const BATCH = 500;

/** Frees the runs of workers that died or froze. Any worker may do this at any time. Returns whether there may be more. */
export async function expireClaims(
  sql: Database,
  lease: Lease,
  queues: Queues,
  tally: AttemptTally,
  log: Log,
): Promise<boolean> {
  const released = await releaseExpiredClaims(sql, BATCH, lease.tokens);
  for (const { handler, runId, eventId, attempts, lostClaims } of released) {
    log.warn({ handler, runId, eventId }, "claim expired");
    // A handler that crashes its worker can report no failure itself. But a worker may be killed once for any reason.
    if (attempts > 0 && lostClaims > 1) tally.add([{ handler, runId, outcome: "retry", attempt: attempts }]);
  }
  queues.wakeHandlers(released);
  return released.length === BATCH;
}
