import type { Database } from "../../connect.ts";
import { isLiveWorker } from "../../processes/presence.ts";
import { runs } from "../../schema/runs.ts";
import { p, r } from "../../sql/aliases.ts";
import { isIn, NOW } from "../../sql/conditions.ts";
import { fragment } from "../../sql/fragment.ts";
import { arrayOf, assignments, fields, pick } from "../../sql/lists.ts";
import { withFailure } from "./end-attempts.ts";

/** A fixed text, so it is stored unencrypted. */
export const LOST_CLAIM = "The worker died or stopped answering during this attempt.";

/** Such a run may never have started. If it did crash its worker, it is now a suspect, and the next crash counts. */
const USED_NO_ATTEMPT = fragment`(${r.claimedAhead} and ${r.lostClaims} = 0)`;

const isExpired = (ownTokens: readonly string[]) => fragment`
  ${isIn(r.state, "running")} and ${r.dueAt} < now() and ${r.claim} <> all (${arrayOf(r.claim, ownTokens)})
  and not exists (select from ${p} where ${isLiveWorker} and ${r.claim} = any (${p.claims}))`;

export const HAS_EXPIRED_CLAIMS = fragment<boolean>`exists (select from ${r} where ${isExpired([])})`;

/**
 * Makes runs whose claims have expired pending and unsettled, as suspects for crash isolation. The caller's own claims
 * are spared: its lease may have lapsed under load or in an outage, but it is clearly alive and still running them.
 */
export async function releaseExpiredClaims(sql: Database, limit: number, ownTokens: readonly string[]) {
  const changes = assignments(runs, {
    state: "pending",
    dueAt: NOW,
    attempts: fragment`${r.attempts} - ${USED_NO_ATTEMPT}::int`,
    lostClaims: fragment`${r.lostClaims} + 1`,
    error: fragment`case when ${USED_NO_ATTEMPT} then ${r.error} else ${LOST_CLAIM} end`,
    failures: fragment`case when ${USED_NO_ATTEMPT} then ${r.failures} else ${withFailure(fragment`${LOST_CLAIM}::text`)} end`,
  });
  return sql`
    with expired as (
      select ${r.id} as run from ${r}
      where ${isExpired(ownTokens)} limit ${limit} for no key update skip locked
    )
    update ${r} set ${changes} from expired where ${r.id} = any (array[run])
    returning ${fields({ runId: r.id, ...pick(r, "eventId", "handler", "attempts", "lostClaims") })}`;
}
