import type { Database } from "../../connect.ts";
import { isLiveWorker } from "../../processes/presence.ts";
import { p } from "../../sql/aliases.ts";
import { fragment } from "../../sql/fragment.ts";
import { runSessionName } from "./fence.ts";
import { withFailure } from "./settle-runs.ts";

export interface ReleasedRun {
  runId: string;
  eventId: string;
  handler: string;
}

/** A fixed text, so it is stored unencrypted. */
const LOST_CLAIM = "The worker died or stopped answering during this attempt.";

/**
 * Makes runs whose claims have expired pending again, as suspects for crash isolation. The caller's own claims are
 * spared: its lease may have lapsed under load or in an outage, but it is clearly alive and still running them.
 */
export async function releaseExpiredClaims(
  sql: Database,
  limit: number,
  ownTokens: readonly string[],
): Promise<ReleasedRun[]> {
  const released = await sql<(ReleasedRun & { token: string })[]>`
    with expired as (
      select id, claim from hookwell_private.runs r
      where state = 'running' and due_at < now() and claim <> all (${ownTokens}::uuid[])
        and not exists (select from ${p} where ${isLiveWorker} and r.claim = any (${p.claims}))
      limit ${limit} for no key update skip locked
    )
    update hookwell_private.runs r
    set state = 'pending', claim = null, due_at = now(), lost_claims = lost_claims + 1,
      error = ${LOST_CLAIM}, failures = ${withFailure(fragment`${LOST_CLAIM}::text`)}
    from expired where r.id = any (array[expired.id])
    returning r.id as "runId", event_id as "eventId", handler, expired.claim as token`;
  if (released.length > 0) {
    const names = released.map(({ token }) => runSessionName(token));
    // A frozen worker's transaction can no longer commit, but its row locks would block the next attempt.
    await sql`
      select pg_terminate_backend(pid) from pg_stat_activity
      where usename = current_user
        and application_name = any (${names}::text[])`;
  }
  return released;
}
