// The *basis* of a refresh is the vendor's own event that came before it. Providers can read only their vendor's
// webhooks, so whatever they must work out about a refresh, they work out from its basis.

import type { Ordering, WebhookEvent } from "@hookwell/core";
import type { Queryable } from "../../connect.ts";
import { type ContentRow, contentColumns, decodeContent } from "../content/codec.ts";
import type { Keyring } from "../content/keyring.ts";

/**
 * The id of the newest vendor's event that still has a body, among those of the same entity that are not newer than
 * event `e` with dispatch `d`. Null if there is none.
 */
export const idOfBasis = (sql: Queryable) => sql`(
  select earlier.event_id from hookwell_private.dispatches earlier
  where (earlier.entity_id, earlier.entity_kind, earlier.entity_scope) = (d.entity_id, d.entity_kind, d.entity_scope)
    and earlier.changed_at_ns <= d.changed_at_ns
    and (
      select (b.source, b.tenant) = (e.source, e.tenant) and b.origin <> 'refresh' and b.body is not null
      from hookwell_private.events b where b.id = earlier.event_id
    )
  order by earlier.event_id = d.event_id desc, earlier.changed_at_ns desc, earlier.event_id desc limit 1
)`;

interface BasisRow extends ContentRow, Pick<WebhookEvent, "id" | "source" | "key" | "type" | "origin" | "receivedAt"> {
  tenant: string;
  ordering: Ordering | null;
}

/** The event from which a provider builds its API request: the given one, or its basis. The body is empty if neither is kept. */
export async function readBasis(
  sql: Queryable,
  keyring: Keyring,
  eventId: string,
): Promise<Omit<WebhookEvent, "payload"> | undefined> {
  const [row] = await sql<BasisRow[]>`
    select e.id, e.source, e.tenant, e.key, e.type, e.origin, e.received_at as "receivedAt", d.ordering,
      ${contentColumns(sql, sql`e.origin <> 'refresh'`)}
    from hookwell_private.events e join hookwell_private.dispatches d on d.event_id = e.id
    where e.id = (
      select coalesce(${idOfBasis(sql)}, e.id)
      from hookwell_private.events e join hookwell_private.dispatches d on d.event_id = e.id where e.id = ${eventId}
    )`;
  if (!row) return undefined;
  const { id, source, key, type, origin, receivedAt, ordering } = row;
  const content = decodeContent(keyring, row) ?? { body: Buffer.alloc(0), headers: {} };
  return { id, source, tenant: row.tenant || undefined, key, type, origin, receivedAt, ordering, ...content };
}
