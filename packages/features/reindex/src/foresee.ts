// Works out what the second pass would do with some events, by its own rules. It locks and changes nothing.
import { entityKey, type HeldEntity, NO_ENTITY, type ReindexPlan, type Source } from "@hookwell/core";
import {
  fragment,
  isAnyOf,
  isInUnindexed,
  type Keyring,
  listRegisteredHandlers,
  pick,
  type Queryable,
  r,
} from "@hookwell/db";
import { readHistories } from "./histories.ts";
import { planReindex } from "./rules/plan-reindex.ts";
import type { EntityHistory } from "./rules/rebuild-entity.ts";
import type { Rereading } from "./rules/reread.ts";
import { byOperator } from "./samples.ts";
import { entitiesNamedBy, readEntities } from "./scan-events.ts";

/** A history is read with its bodies. */
const ENTITIES_AT_ONCE = 300;

export const listLatestHandlers = async (sql: Queryable, source: string) =>
  (await listRegisteredHandlers(sql)).filter((one) => one.source === source && one.entityKind && !one.timer);

/** After a rollback this may be too high, because a handler may have committed a state under its restored id. */
async function countRuns(sql: Queryable, source: string, { announcements }: ReindexPlan): Promise<number> {
  const handlers = await listLatestHandlers(sql, source);
  const eventIds = announcements.map(({ state }) => state.eventId);
  const runs = await sql
    .select(pick(r, "eventId", "handler"))
    .from(r)
    .where(fragment`${isAnyOf(r.eventId, eventIds)} and not ${isInUnindexed(r.state, "superseded")}`);
  const seen = new Set(runs.map(({ eventId, handler }) => `${eventId} ${handler}`));
  return announcements.flatMap(({ name, state, to }) =>
    handlers.filter(
      ({ handler, entityKind }) =>
        entityKind === name.kind && !(to === "unseen" && seen.has(`${state.eventId} ${handler}`)),
    ),
  ).length;
}

/** Returns how many entities would be corrected, and how many runs queued. */
export async function foresee(sql: Queryable, keyring: Keyring, source: Source, outdated: readonly Rereading[]) {
  const names = entitiesNamedBy(outdated);
  const ids = outdated.map(({ eventId }) => eventId);
  const histories: EntityHistory[] = [];
  for (let at = 0; at < names.length; at += ENTITIES_AT_ONCE) {
    const some = names.slice(at, at + ENTITIES_AT_ONCE);
    const stored = new Map((await readEntities(sql, source.name, some)).map((one) => [entityKey(one), one]));
    const entities = some.map(
      (name): HeldEntity => stored.get(entityKey(name)) ?? { ...name, ref: NO_ENTITY, state: undefined },
    );
    histories.push(...(await readHistories(sql, keyring, byOperator(source), entities, ids)));
  }
  const plan = planReindex(outdated, histories);
  return { entities: plan.changed, queued: await countRuns(sql, source.name, plan) };
}
