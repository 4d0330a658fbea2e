import { stripe, toden } from "hookwell/providers";
import { expect, test } from "vitest";
import { blocksOf } from "../harness/doc-examples.ts";
import { KYC, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { until } from "../harness/stack.ts";
import { createSite, newKey } from "./site.ts";

const keysSeen = ({ seen }) => seen.map(({ handler, key }) => `${handler} ${key}`).sort();
const runsOf = ({ sql }, state) => sql`
  select handler, attempts from hookwell.runs where state = ${state} order by handler, id`;

/** Leaves `dispatched` as pending runs and `waiting` in the inbox. No process is left that has the keys. */
async function storeBacklog(site, keys, { dispatched = [], waiting = [] }) {
  const dispatcher = site.open(keys);
  await dispatcher.startWorker({ only: ["fails"] });
  for (const draft of dispatched) await dispatcher.deliver(draft);
  await until(async () => (await site.sql`select from hookwell_private.inbox`).length === 0);
  await dispatcher.stop();
  const ingest = site.open(keys);
  for (const draft of waiting) await ingest.deliver(draft);
  await ingest.stop();
}

test("work whose key is missing waits, uses no attempt and holds nothing else up", async () => {
  const site = await createSite();
  const [missing, other] = [newKey(), newKey()];
  // More than one claim takes, so that they would fill every claim if they were not passed over.
  const many = Array.from({ length: 30 }, (_, n) => plainEvent("ping", `run-${n}`, { n }));
  await storeBacklog(site, [missing], {
    dispatched: [...many, statusUpdate("v", "in_review", 1, { id: "state-1" })],
    waiting: [statusUpdate("w", "approved", 1, { id: "state-2" })],
  });

  const app = site.open([other]);
  await app.startWorker();
  await app.deliver(plainEvent("ping", "readable"));
  await expect.poll(() => keysSeen(site)).toEqual(["every readable"]);
  expect(await app.findings()).toContainEqual(
    expect.objectContaining({
      level: "problem",
      detail: expect.stringMatching(/encrypts 32 rows, and is missing from: this config/),
    }),
  );
  expect(await app.api.call("/events/1")).toMatchObject({
    status: 503,
    body: { detail: expect.stringMatching(/key [0-9a-f]{8}, which this process lacks/) },
  });
  await app.stop();

  // So does a worker whose config has lost `encryption` altogether, and it says why.
  site.writeConfig(
    `${KYC} export default defineConfig({ sources: [kyc], handlers: [kyc.onEvery("*", { name: "every", run() {} })] });`,
  );
  const keyless = await site.worker([], { HOOKWELL_LOG_LEVEL: "info" });
  expect((await keyless.logged("work is waiting, because it cannot be decrypted")).remedy).toMatch(
    /^Event \d+ has to wait. It is encrypted with key [0-9a-f]{8}, which this process lacks. Add that key/,
  );
  expect((await runsOf(site, "pending")).map((run) => run.attempts)).toEqual(Array(32).fill(0));
  await keyless.kill();

  await site.open([other, missing]).startWorker();
  await site.drained();
  expect(site.seen).toHaveLength(1 + 30 + 4);
  expect(site.seen.find(({ key }) => key === "run-7").payload.data).toEqual({ n: 7 });
  expect((await runsOf(site, "done")).map((run) => run.attempts)).toEqual(Array(35).fill(1));
});

const subscriptions = stripe("billing", { secrets: "secret" });
const subscriptionUpdate = (id, key, seats, previous_attributes) => ({
  payload: {
    ...{ id: key, type: "customer.subscription.updated", created: 1_767_261_600 },
    data: { object: { object: "subscription", id, status: "active", seats }, previous_attributes },
  },
});
const kycWithIdsIn = (prefix) =>
  toden("kyc", {
    secrets: "secret",
    entity: ({ payload: { verificationId: id, status, changedAt } }) => ({
      ...{ kind: "verification", id: prefix + id, status, changedAt },
      formerly: [{ kind: "verification", id }],
    }),
  });

/** Stores one event under a key, and then starts a worker that lacks the key, with two more events waiting. */
async function withKeyMissing(sources, { earlier, dependent, unrelated }) {
  const site = await createSite();
  const [missing, other] = [newKey(), newKey()];
  const before = site.open([missing], sources[0], []);
  await before.startWorker();
  await before.deliver(earlier, sources[0]);
  await site.drained();
  await before.stop();

  const app = site.open([other], sources[1], []);
  for (const draft of [dependent, unrelated]) await app.deliver(draft, sources[1]);
  await app.startWorker();
  const winners = () => site.sql`select event_key as key, conflict from hookwell_private.entities order by 1`;
  async function expectKeyToFixIt() {
    await app.stop();
    await site.open([other, missing], sources[1], []).startWorker();
    await site.drained();
    expect(await winners()).toMatchObject([{ key: "a", conflict: false }, { key: "other" }]);
  }
  return { sql: site.sql, api: app.api, winners, expectKeyToFixIt };
}

test("an event that needs an undecryptable one for a tie waits alone", async () => {
  const { sql, winners, expectKeyToFixIt } = await withKeyMissing([subscriptions, subscriptions], {
    earlier: subscriptionUpdate("sub_1", "z", 1),
    dependent: subscriptionUpdate("sub_1", "a", 2, { seats: 1 }),
    unrelated: subscriptionUpdate("sub_2", "other", 1),
  });
  await expect.poll(winners).toMatchObject([{ key: "other" }, { key: "z" }]);
  expect(await sql`select from hookwell_private.inbox`).toHaveLength(1);
  await expectKeyToFixIt();
});

test("a reindex stops at an undecryptable event, and goes on once a worker has the key", async () => {
  const { sql, api, winners, expectKeyToFixIt } = await withKeyMissing(
    [toden("kyc", { secrets: "secret" }), kycWithIdsIn("eu/")],
    {
      earlier: statusUpdate("v", "in_review", 1, { id: "z" }),
      dependent: statusUpdate("v", "approved", 2, { id: "a" }),
      unrelated: statusUpdate("w", "approved", 1, { id: "other" }),
    },
  );
  await expect
    .poll(() => sql`select stopped_at_event_id as id from hookwell_private.sources where name = 'kyc'`)
    .toEqual([{ id: "1" }]);
  // An operator's reindex would otherwise leave that state under its old id, where a late event could not lose to it.
  expect(await api.call("/reindex", { source: "kyc" })).toMatchObject({
    status: 503,
    body: { detail: expect.stringMatching(/key [0-9a-f]{8}, which this process lacks/) },
  });
  expect(await winners()).toMatchObject([{ key: "z" }]);
  await expectKeyToFixIt();
});

test("a body that was moved to another row reaches no handler, and the other events do", async () => {
  const site = await createSite();
  const keys = [newKey()];
  const events = (...ids) => ids.map((id) => plainEvent("ping", id));
  await storeBacklog(site, keys, { dispatched: events("a", "b"), waiting: events("c", "d") });
  const swap = () => site.sql`
    update hookwell_private.events e set body = other.body from hookwell_private.events other
    where (e.key, other.key) in (('a', 'c'), ('c', 'a'))`;
  await swap();

  const app = site.open(keys);
  await app.startWorker();
  await expect.poll(() => keysSeen(site)).toEqual(["every b", "every d"]);
  expect((await app.api.call("/events/1")).body.detail).toContain("copied from another row");
  await app.stop();
  expect(await runsOf(site, "pending")).toEqual([{ handler: "every", attempts: 0 }]);

  await swap();
  await site.open(keys).startWorker();
  await site.drained();
  expect(site.seen.map(({ key, payload }) => key + payload.id).sort()).toEqual(["aa", "bb", "cc", "dd"]);
});

test("after a key is lost for good, the statement in the manual lets its work end", async () => {
  const site = await createSite();
  await storeBacklog(site, [newKey()], {
    dispatched: [plainEvent("ping", "a")],
    waiting: [statusUpdate("v", "approved", 1)],
  });
  const app = site.open([newKey()]);
  await app.startWorker();
  const [{ about: keyId }] = await app.findings();
  await site.sql.unsafe(`
    insert into hookwell_private.batch_headers values (gen_random_uuid(), 1, 1, '', x'${keyId}'::int);
    insert into hookwell_private.tasks values (0, 1, 1, gen_random_uuid(), 0, 0, 1, x'${keyId}'::int, null, 'task', '')`);
  const giveUp = blocksOf("docs/personal-data.md", "sql").find((text) => text.includes("encryption_key"));
  await site.sql.unsafe(giveUp.replaceAll("1a2b3c4d", keyId));
  await site.drained();
  expect(site.seen).toEqual([]);
  expect(await runsOf(site, "cancelled")).toHaveLength(2);
  expect(await app.findings()).toMatchObject([{ level: "ok" }]);
});
