import type { EventId } from "@hookwell/core";
import { tasks } from "../../schema/tasks.ts";
import { r, t } from "../../sql/aliases.ts";
import { isAnyOf, isInUnindexed } from "../../sql/conditions.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { UNFINISHED } from "../runs/cancel-runs.ts";

/** Deletes the data of the tasks that these events caused. Their runs stay. */
export const deleteTasks = (tx: Queryable, ids: readonly EventId[]) =>
  tx.delete(tasks).where(isAnyOf(tasks.eventId, ids));

/** Like `deleteTasks`, but it spares the tasks that may still run, and those that an open attempt has staged. */
export const deleteFinishedTasks = (tx: Queryable, ids: readonly EventId[]) => tx`
  delete from ${tasks} where ${tasks.id} = any (array(
    select ${t.id} from ${t}
    where ${isAnyOf(t.eventId, ids)} and not exists (
      select from ${r} where ${r.id} = any (array[${t.id}, ${t.parentId}])
        and (${r.claim} = ${t.claim} or (${r.id} = ${t.id} and ${isInUnindexed(r.state, ...UNFINISHED)}))
      offset 0
    )
    for update skip locked
  ))`;
