// Every event keeps the headers of its delivery. For a long batch with long headers, those copies would be far larger
// than the delivery, and too slow to commit. Such headers are stored once, in `batch_headers`.

import { randomUUID } from "node:crypto";
import { type EventId, MIB } from "@hookwell/core";
import type { Queryable } from "../../connect.ts";
import { batchHeaders } from "../../schema/events.ts";
import { e } from "../../sql/aliases.ts";
import { allOf, isAnyOf } from "../../sql/conditions.ts";
import { aliasOf, fragment } from "../../sql/fragment.ts";

/** Headers of the usual length are always copied, as are longer ones while all their copies stay small. */
const MAX_USUAL_LENGTH = 2048;
const MAX_COPIES_LENGTH = MIB;

/** Returns the id under which to store the headers once, or undefined if each event's row keeps a copy. */
export function shareHeaders(headers: string, eventCount: number): string | undefined {
  return headers.length > MAX_USUAL_LENGTH && headers.length * eventCount > MAX_COPIES_LENGTH
    ? randomUUID()
    : undefined;
}

/** Deletes the headers of batches whose events are all pruned or erased. With `eventIds`, it checks only their batches. */
export function deleteUnusedHeaders(sql: Queryable, eventIds?: readonly EventId[]) {
  const shared = aliasOf(batchHeaders, "shared");
  const isUnused = fragment`(
    select ${e.id} from ${e}
    where ${e.id} between ${shared.firstEventId} and ${shared.lastEventId} and ${e.batchHeadersId} = ${shared.id}
      and ${e.headers} is not null
    order by ${e.id} limit 1
  ) is null`;
  const isOfEvents =
    eventIds &&
    fragment`${shared.id} = any (array(select ${e.batchHeadersId} from ${e} where ${isAnyOf(e.id, eventIds)}))`;
  return sql`delete from ${shared} where ${allOf(isUnused, isOfEvents)}`;
}
