// Finds dispatched events by their recorded subjects.
import type { EventId, SourcedEntityName } from "@hookwell/core";
import { dispatches } from "../../schema/events.ts";
import { d, e, n } from "../../sql/aliases.ts";
import { isAnyOf } from "../../sql/conditions.ts";
import { type Fragment, fragment } from "../../sql/fragment.ts";
import { arrayOf, fields, pick, rowsAs } from "../../sql/lists.ts";
import { describesEntity, SOURCED_NAME } from "../entities/entity-names.ts";
import { isAnswerOrigin } from "./basis.ts";
import { eventWithId } from "./look-up.ts";

/** Subjects in both of the forms in which they are stored. */
export interface StoredSubjects {
  subjects: readonly string[];
  hashes: readonly string[];
}

/** The events that name any of the subjects, erased ones included. */
export const idsNaming = ({ subjects, hashes }: StoredSubjects) => fragment<EventId[]>`array(
  select ${dispatches.eventId} from ${dispatches}
  where ${isAnyOf(dispatches.subject, subjects)} or ${dispatches.subjectHashes} && ${hashes}::uuid[]
)`;

/** The same columns as `SOURCED_NAME`, from `e` and `d`. */
export const RECORDED_NAME = fields({
  ...pick(e, "source", "tenant"),
  kind: fragment<string>`${d.entityKind}`,
  scope: d.entityScope,
  id: fragment<string>`${d.entityId}`,
});

export const idsOf = (ids: readonly EventId[]) => arrayOf(e.id, ids);

/**
 * What follows FROM, for the events `e` in an array and their dispatches `d`. It ends in a condition. Postgres cannot tell
 * how long the array is, so it is left no plan but to look each row up.
 */
export const dispatchedAmong = (ids: Fragment) => fragment`
  (select distinct unnest(${ids}) as wanted) among,
  lateral (select * from ${d} where ${d.eventId} = wanted limit 1) d, ${eventWithId(d.eventId)}
  where true`;

/**
 * Like `dispatchedAmong`, for the events that belong to a person only through an entity of the `named` ones: those that
 * have no first subject, and the API's answers, which hold the whole object.
 */
export const sharingEntityWith = (named: Fragment, more: readonly SourcedEntityName[] = []) => fragment`
  (
    select distinct ${RECORDED_NAME} from ${named} and ${d.entityId} is not null
    union select * from ${rowsAs("more", more, SOURCED_NAME)}
  ) n, lateral (
    select * from ${d} where ${describesEntity(n)} offset 0
  ) d, ${eventWithId(d.eventId)}
  where ${e.source} = ${n.source} and ${e.tenant} = ${n.tenant} and (${d.subject} is null or ${isAnswerOrigin(e)})`;
