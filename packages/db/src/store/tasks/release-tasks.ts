// Gives staged tasks their runs, once their parent is known to have committed. See stage-tasks.ts.
import { type RunState, TASK_KEY } from "@hookwell/core";
import { retentions } from "../../schema/definitions.ts";
import { runs } from "../../schema/runs.ts";
import { taskKeys, tasks } from "../../schema/tasks.ts";
import { e, h, r, t } from "../../sql/aliases.ts";
import { fromNow, isAnyOf, isIn, isInUnindexed } from "../../sql/conditions.ts";
import { aliasOf, fragment } from "../../sql/fragment.ts";
import { columnsOf, fields, insertSelect, list, listOf, pick, rowsAs } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { eventWithId } from "../events/look-up.ts";
import { keyFrom } from "../runs/run-key.ts";
import type { Claim, QueuedRun } from "../runs/run-names.ts";

const own = aliasOf(runs, "own");
const CLAIM = { runId: runs.id, token: runs.claim };
const given = columnsOf("given", CLAIM);

const IS_OWED = fragment<boolean>`(${isInUnindexed(r.state, "done")} and ${t.claim} = ${given.token} and ${e.body} is not null)`;

/**
 * It is another number once a key has expired, so that another service does not take the key's next use for a repeat.
 * So after a restore, a task with a key gets a new `idempotencyKey` if a new period has begun meanwhile.
 */
const KEY_PERIOD = fragment`(
  select floor(extract(epoch from now()) / 86400 / max((${retentions.settings} ->> 'keyDays')::numeric))
  from ${retentions} where ${retentions.source} = ${e.source}
)`;

const STAGED = {
  ...pick(t, "id", "eventId", "handler", "delayMs", "keyHash"),
  ...pick(e, "source", "tenant"),
  background: r.background,
  isOwed: IS_OWED,
  isFirstOfKey: fragment<boolean>`row_number() over (partition by ${t.keyHash}, ${IS_OWED} order by ${t.id}) = 1`,
  // After a restore, another run may be the first to use a key, so such a task does not depend on its parent.
  idempotencyKey: fragment<string>`case
    when ${t.keyHash} is null then ${keyFrom(r.idempotencyKey, t.handler, t.ordinal)}
    else ${keyFrom(t.keyHash, KEY_PERIOD)}
  end`,
};
const staged = columnsOf("staged", STAGED);

const IS_RETIRED = fragment`not exists (select from ${h} where ${h.name} = ${staged.handler})`;

const RELEASE = fragment`
  keyed as (
    ${insertSelect(taskKeys, { hash: staged.keyHash, source: staged.source })} from staged
    where ${staged.isOwed} and ${staged.keyHash} is not null and ${staged.isFirstOfKey} order by 1
    on conflict do nothing returning ${taskKeys.hash}
  ), judged as (
    select *, ${staged.isOwed} and (
      ${staged.keyHash} is null or (${staged.isFirstOfKey} and ${staged.keyHash} in (table keyed))
    ) as is_new from staged
  ), dropped as (
    delete from ${tasks} where ${tasks.id} = any (array(select ${staged.id} from judged staged where not is_new))
  ), created as (
    ${insertSelect(runs, {
      ...pick(staged, "id", "eventId", "handler", "tenant", "idempotencyKey", "background"),
      subscription: TASK_KEY,
      state: fragment<RunState>`case when ${IS_RETIRED} then 'cancelled' when ${staged.delayMs} > 0 then 'scheduled' else 'pending' end`,
      dueAt: fromNow(staged.delayMs),
    })} from judged staged where is_new
    returning ${list(runs.eventId, runs.handler, runs.state)}
  )
  select ${fields(pick(runs, "eventId", "handler"))} from created
  where ${isIn(runs.state, "pending")} and ${runs.handler} not in (select ${h.name} from ${h} where ${h.paused})`;

const STAGED_LIST = listOf(STAGED);

/**
 * Two statements for the transaction that ends these claims. `lock` goes before any change to their runs, and makes an
 * erasure of their events either see the new runs or come first. `release` goes after, and returns the runs that can start.
 * It deletes the tasks of attempts that did not commit, and those whose key is a repeat.
 */
export function releaseTasks(sql: Queryable, claims: readonly Claim[]) {
  const ids = claims.map(({ runId }) => runId);
  const lock = sql`
    select from ${e} where ${e.id} = any (array(select ${r.eventId} from ${r} where ${isAnyOf(r.id, ids)}))
    order by ${e.id} for key share`;
  const release = sql<QueuedRun[]>`
    with staged as (
      select ${STAGED_LIST} from ${rowsAs("given", claims, CLAIM)},
        lateral (select * from ${r} where ${r.id} = ${given.runId} and ${r.claim} is null limit 1) r,
        lateral (select * from ${t} where ${t.eventId} = ${r.eventId} and ${t.parentId} = ${r.id} offset 0) t,
        ${eventWithId(r.eventId)}
      where not exists (select from ${own} where ${own.id} = ${t.id} offset 0)
    ), ${RELEASE}`;
  return { lock, release };
}
