// A worker dies before it records whether its runs committed, and deploys change their entities before anyone finds out.
import { randomUUID } from "node:crypto";
import { moveRuns, settleRuns } from "@hookwell/db";
import { afterAll, describe, expect, test } from "vitest";
import { at, openStore } from "./store.ts";

const cleanUps = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});
const { sql, addSource } = await openStore((stop) => cleanUps.push(stop));

const reading = (changes) => ({ entity: ({ payload }) => ({ kind: "order", ...payload, ...changes(payload) }) });
const SCOPED = reading(({ account }) => ({ scope: account }));
const JOINED = reading(() => ({}));
const order = (account, status, second) => ({ id: "a", account, status, changedAt: at(second) });

/** Leaves the waiting `onLatest` runs as an expired lease does. Returns the function that settles them. */
async function leaveUnsettled(site) {
  const runs = await sql`
    update hookwell_private.runs set claim = ${randomUUID()}::uuid, attempts = 1
    where handler = ${`${site.name}-latest`} and state = 'pending' returning id as "runId", claim as token`;
  return (committedElsewhere) =>
    settleRuns(
      sql,
      runs.map((run) => ({ ...run, committedElsewhere })),
    );
}

describe.each([
  ["committed, they are not repeated", true, []],
  ["did not commit, they run once", false, ["x/a paid", "y/a open"]],
])("if the runs %s", (_, hasCommitted, expected) => {
  test.each([
    ["joins their entities", JOINED],
    ["joins them under another id", reading(() => ({ id: "b" }))],
    ["gives them other ids", reading(({ account }) => ({ id: account }))],
    ["gives them another kind", reading(({ account }) => ({ scope: account, kind: "other" }))],
    ["has no entities", {}],
  ])("after a deploy that %s, and its rollback", async (_, other) => {
    const site = await addSource(SCOPED);
    await site.deploy(SCOPED);
    await site.send([order("x", "paid", 2), order("y", "open", 1)]);
    const settle = await leaveUnsettled(site);
    await site.deploy(other);
    await site.deploy(SCOPED);
    await settle(hasCommitted);
    expect((await site.work()).latest).toEqual(expected);
  });

  test("after the handler was an onEvery for a while", async () => {
    const site = await addSource(SCOPED);
    const handler = `${site.name}-latest`;
    const subscribe = (kind, key) =>
      sql`update hookwell_private.handlers set entity_kind = ${kind}, subscription = ${key} where name = ${handler}`;
    await site.deploy(SCOPED);
    await site.send([order("x", "paid", 2), order("y", "open", 1)]);
    const settle = await leaveUnsettled(site);
    await subscribe(null, "every");
    await site.deploy(JOINED);
    await site.deploy(SCOPED);
    await site.send([order("y", "late", 0)]);
    await sql`
      update hookwell_private.runs set state = 'pending', subscription = 'every', entity_ref = null, entity_version = null, handler = ${handler}
      where handler = ${`${site.name}-every`} and event_id in (
        select id from hookwell_private.events where source = ${site.name} and key = '3')`;
    await subscribe("order", "latest");
    await moveRuns(sql, handler);
    await settle(hasCommitted);
    expect((await site.work()).latest).toEqual(expected);
  });
});

test("a reindex makes background runs, but a live run that it revives stays live", async () => {
  const site = await addSource(SCOPED);
  const lanes = async () => {
    const rows = await sql`
      select background from hookwell_private.runs where handler = ${`${site.name}-latest`} and state = 'pending'`;
    return rows.map(({ background }) => (background ? "background" : "live"));
  };
  await site.deploy(SCOPED);
  await site.send([order("x", "paid", 2)]);
  const settle = await leaveUnsettled(site);
  await site.deploy({});
  await site.deploy(SCOPED);
  await settle(false);
  expect(await lanes()).toEqual(["live"]);
  await site.work();
  await site.deploy(reading(() => ({ id: "b" })));
  expect(await lanes()).toEqual(["background"]);
});
