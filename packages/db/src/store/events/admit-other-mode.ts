import { type EntityRef, type EventId, readEvent, type Source } from "@hookwell/core";
import { dispatches } from "../../schema/events.ts";
import { d, e, n } from "../../sql/aliases.ts";
import { isAnyOf, isIn } from "../../sql/conditions.ts";
import { fields, pick } from "../../sql/lists.ts";
import type { Queryable } from "../../sql/queryable.ts";
import { CONTENT, type Content, decodeContent } from "../content/codec.ts";
import type { Keyring } from "../content/keyring.ts";
import { IS_ENTITY_OF_EVENT } from "../entities/entity-names.ts";
import { dispatchEvents } from "./dispatch-events.ts";
import { DISPATCHED } from "./look-up.ts";
import { readSubscriptions } from "./take-events.ts";

/**
 * Lets events of the other mode change their entities, for an operator's replay. It creates no run. Returns the entities
 * of all the events, including those that an earlier replay has admitted.
 */
export async function admitOtherMode(
  tx: Queryable,
  keyring: Keyring,
  source: Source,
  ids: readonly EventId[],
): Promise<EntityRef[]> {
  const rows = await tx`
    select ${fields({ ...pick(e, "id", "tenant", "key", "type", "receivedAt"), ...CONTENT })} from ${DISPATCHED}
    where ${isAnyOf(e.id, ids)} and ${isIn(d.reason, "other_mode")} and ${e.body} is not null
    order by ${e.id} for no key update`;
  const updates = rows
    .map((row) =>
      readEvent(source, { ...row, ...(decodeContent(keyring, row) as Content), tenant: row.tenant || undefined }),
    )
    .filter(({ observation }) => observation.kind === "update");
  await tx.delete(dispatches).where(
    isAnyOf(
      dispatches.eventId,
      updates.map(({ id }) => id),
    ),
  );
  const subscriptions = await readSubscriptions(tx, source.name);
  await dispatchEvents(tx, keyring, source, updates, subscriptions, { only: [], admitsOtherMode: true });

  const entities = await tx`
    select distinct ${fields({ ref: n.ref })} from ${DISPATCHED} join ${n} on ${IS_ENTITY_OF_EVENT}
    where ${isAnyOf(e.id, ids)} and ${d.changedAtNs} is not null`;
  return entities.map(({ ref }) => ref);
}
