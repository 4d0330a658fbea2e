import type { EntityRef } from "@hookwell/core";
import { entities, objects } from "../../schema/events.ts";
import { committedStatuses } from "../../schema/runs.ts";
import { stays } from "../../schema/tasks.ts";
import { isAnyOf } from "../../sql/conditions.ts";
import type { Queryable } from "../../sql/queryable.ts";

/** Deletes entities, their objects and stays, and the statuses that handlers committed for them. */
export const deleteEntities = (tx: Queryable, refs: readonly EntityRef[]) => tx`
  with deleted as (delete from ${entities} where ${isAnyOf(entities.ref, refs)}),
    copies as (delete from ${objects} where ${isAnyOf(objects.entityRef, refs)}),
    ended as (delete from ${stays} where ${isAnyOf(stays.entityRef, refs)})
  delete from ${committedStatuses} where ${isAnyOf(committedStatuses.entityRef, refs)}`;

/** For a retired handler, so that a new one of the same name does not inherit a `previousStatus` or a stay. */
export const deleteCommittedStatuses = (sql: Queryable, handler: string) => sql`
  with ended as (delete from ${stays} where ${stays.handler} = ${handler})
  delete from ${committedStatuses} where ${committedStatuses.handler} = ${handler}`;
