// Stores the API's answer about an entity, and dispatches it in the same transaction. It holds the entity's lock from
// the comparison to the commit, so no event can come in between. The refresh never enters the inbox, where a worker
// would look for its entity in the payload.

import { randomUUID } from "node:crypto";
import {
  type DispatchRecord,
  type EntityRef,
  type EntityState,
  type EventId,
  judgeAnswer,
  keyTenantOf,
  REFRESHED_TYPE,
  type RefreshOutcome,
  type Source,
  type VendorStatus,
} from "@hookwell/core";
import {
  type Database,
  d,
  dispatchEvents,
  ENTITY_STATE,
  type EntityStateRow,
  e,
  fields,
  insertDeliveries,
  type Keyring,
  limitIdleTime,
  list,
  lockForDispatch,
  mayDispatch,
  n,
  type Queryable,
  type QueuedRun,
  readSubscriptions,
  retryingConflicts,
  stateOf,
} from "@hookwell/db";

export interface StoredAnswer {
  outcome: Exclude<RefreshOutcome, "failed">;
  records: DispatchRecord[];
  /** The runs of the handlers that are not paused. */
  runs: QueuedRun[];
}

const HEADERS = JSON.stringify({ "content-type": "application/json" });

/** An answer rarely names the person, so a refresh takes the subject of its entity. */
async function findSubject(tx: Queryable, source: string, entity: EntityStateRow): Promise<string | null> {
  const { id, kind, scope, tenant, eventId } = entity;
  const [row] = await tx`
    select ${fields({ subject: d.subject })} from ${d}
    where (${list(d.entityId, d.entityKind, d.entityScope)}) = (${list(id, kind, scope)}) and ${d.subject} is not null
      and (select (${list(e.source, e.tenant)}) = (${list(source, tenant)}) from ${e} where ${e.id} = ${d.eventId})
    order by ${d.eventId} = ${eventId} desc, ${d.eventId} desc limit 1`;
  return row?.subject ?? null;
}

/** `asked` is the entity as it was before the request. A change of the source's reading overtakes it too. */
export function storeAnswer(
  sql: Database,
  keyring: Keyring,
  source: Source,
  asked: { ref: EntityRef; state: EntityState; deploy: number },
  answer: VendorStatus & { body: Buffer },
): Promise<StoredAnswer> {
  async function store(tx: Queryable): Promise<StoredAnswer> {
    // Dispatch may be waiting for the entity, so Postgres must free it if this worker freezes.
    const [, [entity]] = await tx.batch([
      tx`select ${limitIdleTime()}, ${lockForDispatch(source.name)}`,
      tx`
        select ${fields(ENTITY_STATE)} from ${n}
        where ${n.ref} = ${asked.ref} and ${mayDispatch(source.name, asked.deploy)} for no key update`,
    ]);
    if (!entity) return { outcome: "overtaken", records: [], runs: [] };
    const update = judgeAnswer(source, entity, { asked: asked.state, current: stateOf(entity) }, answer);
    if (typeof update === "string") return { outcome: update, records: [], runs: [] };

    const { tenant } = entity;
    const event = { key: `refresh:${randomUUID()}`, type: REFRESHED_TYPE, tenant };
    const place = { source: source.name, keyTenant: keyTenantOf(source, tenant), origin: "refresh" } as const;
    const events = [{ ...event, digest: null, body: answer.body }];
    const delivery = { ...place, receivedAtMs: Date.now(), headers: HEADERS, trace: null, events };
    const [id] = (await insertDeliveries(tx, keyring, [delivery], { awaitDispatch: false })).flat();

    const subject = await findSubject(tx, source.name, entity);
    const subscriptions = await readSubscriptions(tx, source.name);
    const read = {
      ...event,
      id: id as EventId,
      subject,
      listedSubjects: [],
      observation: { kind: "update", update },
    } as const;
    const { records, runs } = await dispatchEvents(tx, keyring, source, [read], subscriptions);
    const paused = subscriptions.filter((one) => one.paused).map((one) => one.handler);
    return { outcome: "refreshed", records, runs: runs.filter((run) => !paused.includes(run.handler)) };
  }
  return retryingConflicts(() => sql.transaction(store));
}
