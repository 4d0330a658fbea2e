// Every event keeps the headers of its delivery. For a long batch with long headers, those copies would be far larger
// than the delivery, and too slow to commit. Such headers are stored once, in `batch_headers`.
import { randomUUID } from "node:crypto";
import { MIB } from "@hookwell/core";
import type { Queryable } from "../../connect.ts";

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
export const deleteUnusedHeaders = (sql: Queryable, eventIds?: readonly string[]) => sql`
  delete from hookwell_private.batch_headers h
  where (
    select e.id from hookwell_private.events e
    where e.id between h.first_event_id and h.last_event_id and e.batch_headers_id = h.id and e.headers is not null
    order by e.id limit 1
  ) is null
  ${
    eventIds
      ? sql`and h.id = any (array(select batch_headers_id from hookwell_private.events where id = any (${eventIds}::bigint[])))`
      : sql``
  }`;
