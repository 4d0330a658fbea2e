// The part of the config that a deploy changes. `former` and `latter` differ in handlers, entity, scope and retention.
import { defineProvider, type Handler, hmac, type RunContext, type Source, sql } from "hookwell";
import { RETRY, SECRET, SHOP_SIGNATURE } from "../settings.ts";

export type Version = "former" | "latter";

const shop = defineProvider({
  name: "shop",
  signature: hmac(SHOP_SIGNATURE),
  key: ({ payload }) => payload.key,
  type: ({ payload }) => payload.type,
});

const ONE_SECOND_IN_DAYS = 1 / 86_400;

/** `tenant` notes the source that the handler was written for, and `entity` the thing that the event is really about. */
const recording = (name: string, source: Source) => ({
  name,
  retry: RETRY,
  run: ({ event: { key, payload }, tx, idempotencyKey }: RunContext) =>
    tx.execute(sql`
      insert into effects (handler, run, tenant, key, entity, status)
      values (${name}, ${idempotencyKey}, ${source.name}, ${key}, ${`${payload.account}/${payload.id}`}, ${payload.status})`),
});

function former() {
  const retention = { bodyDays: ONE_SECOND_IN_DAYS, keyDays: ONE_SECOND_IN_DAYS, keepLatestBody: false };
  const orders = shop("orders", { secrets: SECRET, retention });
  const plans = shop("plans", {
    secrets: SECRET,
    retention,
    entity: ({ payload: { id, status, changedAt } }) => ({ kind: "plan", id, status, changedAt }),
  });
  const handlers = [
    plans.onLatest("plan", recording("plan-latest", plans)),
    orders.onEvery("order.updated", recording("order-every", orders)),
    orders.onEvery("*", recording("switched", orders)),
    plans.onEvery("*", recording("moved", plans)),
  ];
  return { sources: [orders, plans], handlers };
}

function latter() {
  const archive = shop("archive", { secrets: SECRET, retention: { bodyDays: 2557, keyDays: 2557 } });
  const orders = shop("orders", {
    secrets: SECRET,
    entity: ({ payload: { id, status, changedAt } }) => ({ kind: "order", id, status, changedAt }),
  });
  const plans = shop("plans", {
    secrets: SECRET,
    entity: ({ payload: { id, account, status, changedAt } }) => ({
      kind: "plan",
      id,
      scope: account,
      status,
      changedAt,
    }),
  });
  const handlers = [
    plans.onLatest("plan", recording("plan-latest", plans)),
    orders.onEvery("order.*", recording("order-every", orders)),
    orders.onLatest("order", recording("switched", orders)),
    orders.onEvery("*", recording("moved", orders)),
    orders.onLatest("order", recording("order-latest", orders)),
  ];
  return { sources: [orders, plans, archive], handlers };
}

export const VERSIONS: Record<Version, () => { sources: Source[]; handlers: Handler[] }> = { former, latter };
