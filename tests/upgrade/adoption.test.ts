import { defineProvider, hmac, identifyDelivery, readEvent } from "@hookwell/core";
import { dispatchEvents, retryingConflicts, storeDeliveries, takeEvents } from "@hookwell/db";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createStack } from "../harness/stack.ts";

const vendor = defineProvider({
  name: "vendor",
  signature: hmac({ algorithm: "sha256", encoding: "hex", header: "x-signature" }),
});

let sql, stop;
beforeAll(async () => {
  ({ sql } = await createStack({ config: "", cleanUp: (end) => (stop = end) }));
});
afterAll(() => stop?.());

let sources = 0;

/** One source before and after a change to how it names entities. Each takes payloads and dispatches them together. */
function versions(...changes) {
  const name = `source${sources++}`;
  const subscriptions = [{ handler: name, source: name, patterns: [], entityKind: "thing" }];
  const dispatchers = changes.map(({ identify = () => ({}), tenants }) => {
    const entity = ({ payload }) => ({
      kind: "thing",
      id: "gold",
      status: `${payload.account ?? ""}${payload.at}`,
      changedAt: 1_700_000_000 + payload.at,
      ...identify(payload),
    });
    const source = vendor(name, { secrets: "secret", entity, tenants });
    return async (...payloads) => {
      const identified = (payload) =>
        identifyDelivery(source, { headers: {}, body: Buffer.from(JSON.stringify(payload)) }, "");
      const events = payloads.flatMap((payload) => identified(payload).events);
      const [ids] = await storeDeliveries(sql, [
        { source: name, receivedAtMs: Date.now(), headers: "{}", trace: null, events },
      ]);
      await sql`select hookwell_private.begin_new_identities()`;
      const dispatch = () =>
        sql.begin(async (tx) => {
          const limits = { maxEvents: 100, maxBytes: 1e6, idleMs: 60_000 };
          const taken = await takeEvents(tx, { source: name, which: { ids: ids.filter(Boolean) }, ...limits });
          const read = taken.events.map((event) => readEvent(source, event));
          return (await dispatchEvents(tx, source, read, subscriptions)).records.map((record) => record.ordering);
        });
      return retryingConflicts(dispatch);
    };
  });
  const column = async (query) => (await query.values()).flat();
  return {
    dispatchers,
    name,
    entities: () =>
      column(
        sql`select concat_ws(' ', tenant, scope, id, status) from hookwell.entities where source = ${name} order by 1`,
      ),
    /** The statuses that the handler would get, from the runs that are not superseded. */
    dueStatuses: () =>
      column(sql`
        select d.status from hookwell_private.runs r
        join hookwell_private.entities n on n.ref = r.entity_ref and n.version = r.entity_version
        join hookwell_private.dispatches d on d.event_id = r.event_id
        where r.handler = ${name} and r.state = 'pending' order by 1`),
  };
}

const scoped = { identify: ({ account }) => ({ scope: account }) };

test("each account ends with its newest status, wherever the change of identity falls among its events", async () => {
  const event = fc.record({ account: fc.constantFrom("a", "b", undefined), at: fc.nat(20) });
  const events = fc.uniqueArray(event, { minLength: 3, maxLength: 8, selector: ({ at }) => at });
  const property = fc.asyncProperty(
    events,
    fc.integer({ min: 1, max: 7 }),
    fc.boolean(),
    async (all, cut, together) => {
      const {
        dispatchers: [before, after],
        entities,
      } = versions({}, scoped);
      for (const payload of all.slice(0, cut)) await before(payload);
      // A late event for each account, so that every entity has been adopted by the end.
      const rest = [...all.slice(cut), ...all.map(({ account }) => ({ account, at: -1 }))];
      await (together ? after(...rest) : Promise.all(rest.map((payload) => after(payload))));
      const newest = new Map(
        all.toSorted((left, right) => left.at - right.at).map(({ account = "", at }) => [account, at]),
      );
      const expected = [...newest].map(([account, at]) => `${account} gold ${account}${at}`.trim());
      expect((await entities()).sort()).toEqual(expected.sort());
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 25, endOnFailure: true });
});

test("an event that another account's had hidden reaches the handler", async () => {
  const {
    dispatchers: [before, after],
    dueStatuses,
  } = versions({}, scoped);
  await before({ account: "b", at: 5 });
  expect(await before({ account: "a", at: 3 })).toEqual(["stale"]);
  expect(await after({ account: "a", at: 1 })).toEqual(["stale"]);
  expect(await dueStatuses()).toEqual(["a3", "b5"]);
});

test("several former entities become one, and the older ones' waiting runs are superseded", async () => {
  const formerly = [0, 1, 2].map((version) => ({ kind: "thing", id: `gold:${version}` }));
  const {
    dispatchers: [before, after],
    entities,
    dueStatuses,
  } = versions({ identify: ({ at }) => ({ id: `gold:${at}` }) }, { identify: () => ({ formerly }) });
  await before({ at: 2 }, { at: 1 });
  expect(await after({ at: 0 })).toEqual(["stale"]);
  expect([await entities(), await dueStatuses()]).toEqual([["gold 2"], ["2"]]);
});

test("an erased winner still keeps older events from winning", async () => {
  const {
    dispatchers: [before, after],
    name,
  } = versions({}, scoped);
  await before({ account: "a", at: 5 });
  await sql`update hookwell_private.events set body = null, headers = null where source = ${name}`;
  expect(await after({ account: "a", at: 4 }, { account: "a", at: 6 })).toEqual(["stale", "applied"]);
});

test("a source that gains tenants.from continues from the events that it had", async () => {
  const {
    dispatchers: [before, after],
    entities,
    name,
  } = versions({}, { tenants: { from: ({ payload }) => payload.account } });
  await before({ account: "a", at: 5 });
  expect(await after({ account: "a", at: 4 }, { account: "b", at: 1 })).toEqual(["stale", "applied"]);
  expect(await entities()).toEqual(["a gold a5", "b gold b1"]);
  expect(await sql`select from hookwell.events where source = ${name} and tenant = 'a'`).toHaveLength(2);
});
