import type { Database } from "../../connect.ts";
import { isLiveWorker } from "../../processes/presence.ts";
import { runs } from "../../schema/runs.ts";
import { p, r } from "../../sql/aliases.ts";
import { isIn, NOW } from "../../sql/conditions.ts";
import { fragment, literal } from "../../sql/fragment.ts";
import { arrayOf, assignments, fields } from "../../sql/lists.ts";
import { runSessionName } from "./fence.ts";
import { withFailure } from "./settle-runs.ts";

/** A fixed text, so it is stored unencrypted. */
const LOST_CLAIM = "The worker died or stopped answering during this attempt.";

/**
 * Makes runs whose claims have expired pending again, as suspects for crash isolation. The caller's own claims are
 * spared: its lease may have lapsed under load or in an outage, but it is clearly alive and still running them.
 */
export async function releaseExpiredClaims(sql: Database, limit: number, ownTokens: readonly string[]) {
  const changes = assignments(runs, {
    state: "pending",
    claim: null,
    dueAt: NOW,
    lostClaims: fragment`${r.lostClaims} + 1`,
    error: LOST_CLAIM,
    failures: withFailure(fragment`${LOST_CLAIM}::text`),
  });
  const released = await sql`
    with expired as (
      select ${r.id} as run, ${r.claim} as token from ${r}
      where ${isIn(r.state, "running")} and ${r.dueAt} < now() and ${r.claim} <> all (${arrayOf(r.claim, ownTokens)})
        and not exists (select from ${p} where ${isLiveWorker} and ${r.claim} = any (${p.claims}))
      limit ${limit} for no key update skip locked
    )
    update ${r} set ${changes} from expired where ${r.id} = any (array[run])
    returning ${fields({ runId: r.id, eventId: r.eventId, handler: r.handler, token: literal<string>("token") })}`;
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
