// One database with a shop as its source, and the words in which the tests of tasks and timers speak of its runs.
import { defineConfig } from "hookwell";
import { openSite, shop } from "../deploys/site.ts";
import { until } from "../harness/stack.ts";

export const HOUR_MS = 3_600_000;

export const readOrder = ({ payload: { id, status, at } }) => id && { kind: "order", id, status, changedAt: at };

export const orders = (options = {}, parts = {}) =>
  shop("shop", { entity: readOrder, subject: ({ payload }) => payload.user, ...options }, parts);

const START_MS = Date.now();
export const hoursAgo = (hours) => new Date(START_MS - hours * HOUR_MS).toISOString();

/** A status that an order took that many hours ago. */
export const status = (id, status, hours, more) => ({
  key: `${id} ${status} ${hours}`,
  id,
  status,
  at: hoursAgo(hours),
  ...more,
});

export async function openShop(settings) {
  const site = await openSite(settings);
  const { sql } = site;
  const isOpen = sql`state in ('pending', 'running') or (state = 'scheduled' and due_at <= now())`;
  /** Waits until no event awaits dispatch, and no run is due. */
  const settled = () =>
    until(
      async () =>
        (await sql`select from hookwell_private.inbox union all select from hookwell_private.runs where ${isOpen}`)
          .length === 0,
    );
  return {
    ...site,
    settled,
    start: (sources, handlers, { only, withWorker, ...rest } = {}) =>
      site.deploy(defineConfig({ sources: [sources].flat(), handlers, ...rest }), { only, withWorker }),
    states: async (handler) =>
      (await sql`select state from hookwell.runs where handler = ${handler} order by id`).map(({ state }) => state),
    /** By order, how many hours ago the stay of its scheduled timer began. */
    async staysOf(afterMs) {
      const rows = await sql`
        select n.id, r.due_at from hookwell_private.runs r join hookwell_private.entities n on n.ref = r.entity_ref
        where state = 'scheduled' order by 1`;
      return rows.map(({ id, due_at }) => [id, (START_MS + afterMs - due_at.getTime()) / HOUR_MS]);
    },
    /** Makes every scheduled run due, and waits until they have all ended. */
    async skipTime() {
      await sql`update hookwell_private.runs set due_at = now() where state = 'scheduled'`;
      await settled();
    },
  };
}
