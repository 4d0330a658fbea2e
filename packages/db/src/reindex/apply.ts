// The second pass of a reindex. It corrects the queued events entity by entity, newest first, under the same locks that
// dispatch takes. Each batch leaves every entity that it touches correct, so the pass can stop at any point.
import {
  entityKey,
  type HeldEntity,
  planReindex,
  type Rereading,
  reread,
  SetupError,
  type Source,
} from "@hookwell/core";
import type { Queryable } from "../connect.ts";
import { beginNewIdentities, declareProtocol } from "../upgrade-gate.ts";
import { holdEntities } from "../worker/hold-entities.ts";
import { lockAgainstErasure } from "./erasure-lock.ts";
import { readHistories } from "./histories.ts";
import { type KeptPage, readKept } from "./kept-events.ts";
import { entitiesNamedBy } from "./scan.ts";
import { writePlan } from "./write-plan.ts";

/** Dispatch waits for the entities that a batch holds, so a batch must be brief. */
const BATCH_EVENTS = 300;

/** Takes the next events out of the queue, and locks them against pruning. */
async function takeQueued(tx: Queryable, source: string) {
  const rows = await tx<{ id: string; target: string }[]>`
    select event_id as id, target from hookwell_private.reindex_queue where source = ${source}
    order by target desc, changed_at_ns desc limit ${BATCH_EVENTS}`;
  const ids = rows.map(({ id }) => id);
  await tx`select from hookwell_private.events where id = any (${ids}::bigint[]) order by id for key share`;
  const kept = await readKept(tx, ids);
  const page = rows.slice(0, kept.ids.length);
  // The last entity may have been cut in the middle of a tie. It waits for the next batch, unless it fills this one.
  const whole = page.filter(({ target }) => target !== page.at(-1)?.target);
  const isCut = page.length < rows.length || rows.length === BATCH_EVENTS;
  const taken = (isCut && whole.length > 0 ? whole : page).map(({ id }) => id);
  await tx`delete from hookwell_private.reindex_queue where event_id = any (${taken}::bigint[])`;
  return { ids: taken, events: kept.events.filter(({ stored }) => taken.includes(stored.id)) };
}

/** Locks the events' entities. Dispatch may move an event to a new entity until then, so they are read again after. */
async function holdBatch(tx: Queryable, source: Source, taken: KeptPage) {
  const held = new Map<string, HeldEntity>();
  for (let page = taken; ; page = await readKept(tx, taken.ids)) {
    const batch = page.events.map((event) => reread(source, event));
    const missing = entitiesNamedBy(batch).filter((name) => !held.has(entityKey(name)));
    if (missing.length === 0) return { batch, entities: [...held.values()] };
    await requireUsableIdentities(tx, batch);
    for (const entity of await holdEntities(tx, source.name, missing)) held.set(entityKey(entity), entity);
  }
}

async function requireUsableIdentities(tx: Queryable, batch: readonly Rereading[]): Promise<void> {
  const areNew = batch.some(({ after, update }) => after.tenant || update?.scope || update?.formerly.length);
  if (!areNew || (await beginNewIdentities(tx))) return;
  throw new SetupError("A worker of version 0.1 is live. Finish the upgrade, then run the reindex again.");
}

/** Corrects one batch of queued events. `taken` is 0 once the queue is empty. */
export async function applyReindex(tx: Queryable, source: Source) {
  await lockAgainstErasure(tx);
  await tx`select ${declareProtocol(tx)}`;
  const taken = await takeQueued(tx, source.name);
  const { batch, entities } = await holdBatch(tx, source, taken);
  const batchIds = batch.map(({ eventId }) => eventId);
  const plan = planReindex(batch, await readHistories(tx, source, entities, batchIds));
  const runs = await writePlan(tx, source.name, plan, entities);
  return { taken: taken.ids.length, entities: plan.changed, runs };
}
