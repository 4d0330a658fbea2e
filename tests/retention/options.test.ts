// Each test stores and handles events, makes them older, and prunes once.
import { closeDatabase, openDatabase } from "@hookwell/db";
import { defineConfig, PermanentError } from "hookwell";
import { toden } from "hookwell/providers";
import { createHookwell } from "hookwell/server";
import { signDelivery } from "hookwell/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { createPruner, pruneIntervalMs } from "../../packages/features/retention/src/pruner.ts";
import { plainEvent, statusUpdate } from "../harness/kyc.ts";
import { dumpTables } from "../harness/operator.ts";
import { createStack, until } from "../harness/stack.ts";

const source = (name, retention) => toden(name, { secrets: "secret", retention });

async function createSite(sources, retention) {
  vi.stubEnv("HOOKWELL_LOG_LEVEL", "silent");
  const stack = await createStack({ config: "", backend: "postgres" });
  const { sql, databaseUrl } = stack;
  const changes = [];
  function run({ entity, previousStatus }) {
    if (entity.status === "fails") throw new PermanentError("No.");
    changes.push(`${entity.id}: ${previousStatus} to ${entity.status}`);
  }
  const handlers = sources.map((one) => one.onLatest("verification", { name: one.name, run }));
  const config = defineConfig({ sources, handlers, retention });
  const pool = openDatabase(databaseUrl, { name: "test", connections: 2, timeoutSeconds: 10 });
  onTestFinished(() => closeDatabase(pool));

  /** Each delivery is `[source, draft]`. The worker stops afterwards, so that only `prune` prunes. */
  async function deliver(deliveries, { withWorker = true } = {}) {
    const hookwell = createHookwell(config, { databaseUrl, queue: "postgres" });
    if (withWorker) await hookwell.startWorker();
    for (const [to, draft] of deliveries) {
      const { path, ...init } = signDelivery(to, draft);
      await hookwell.fetch(new Request(`http://localhost${path}`, init));
    }
    if (withWorker) await stack.drained();
    await hookwell.stop();
  }
  /** A key such as "31 a" makes its event 31 days old. */
  const age = () => sql`
    update hookwell_private.events set received_at = now() - split_part(key, ' ', 1)::int * interval '1 day'`;
  async function kept() {
    const rows = await sql`select source, key, body is not null as whole from hookwell.events order by id`;
    return rows.map((row) => `${row.source} ${row.key}${row.whole ? "" : ", key only"}`);
  }
  const entities = async () => (await sql`select id, status from hookwell.entities order by id`).map(Object.values);
  const prune = createPruner(pool, { info() {} }, new AbortController().signal);
  return { sql, changes, deliver, age, kept, entities, prune };
}

const update = (to, key, id, status, at) => [to, statusUpdate(id, status, at, { id: key })];

test("without keepLatestBody a winner's body goes too, and its status still stops an older event", async () => {
  const kyc = source("kyc");
  const site = await createSite([kyc], { keepLatestBody: false });
  const personal = { payload: { verificationId: "b", status: "approved", changedAt: 2, name: "MARKER" }, id: "91 b" };
  await site.deliver([update(kyc, "29 a", "a", "approved", 2), [kyc, personal], update(kyc, "91 c", "c", "fails", 2)]);
  await site.age();
  await site.prune();
  expect(await site.kept()).toEqual(["kyc 29 a", "kyc 91 b, key only", "kyc 91 c"]);
  expect(await dumpTables(site.sql)).not.toContain("MARKER");

  site.changes.length = 0;
  await site.deliver([update(kyc, "0 older", "b", "in_review", 1)]);
  await site.deliver([update(kyc, "0 newer", "b", "declined", 3)]);
  expect(site.changes).toEqual(["b: approved to declined"]);
});

test("entityDays removes idle entities with all their rows, and any event then counts as the first", async () => {
  const kyc = source("kyc");
  const site = await createSite([kyc], { entityDays: 100 });
  await site.deliver([
    update(kyc, "99 a", "recent", "approved", 2),
    update(kyc, "101 b", "expired", "approved", 2),
    update(kyc, "101 c", "dead-run", "fails", 2),
    update(kyc, "101 d", "late-event", "approved", 2),
    update(kyc, "5 e", "late-event", "in_review", 1),
  ]);
  await site.age();
  await site.prune();
  expect((await site.entities()).map(([id]) => id)).toEqual(["dead-run", "late-event", "recent"]);
  expect(await dumpTables(site.sql)).not.toMatch(/user_expired|,expired,|101 b/);
  expect(await site.sql`select from hookwell_private.committed_statuses`).toHaveLength(2);

  site.changes.length = 0;
  await site.deliver([update(kyc, "0 f", "expired", "in_review", 1)]);
  expect(site.changes).toEqual(["expired: undefined to in_review"]);
});

test("an entity outlives entityDays while an event that arrived in time awaits dispatch", async () => {
  const kyc = source("kyc");
  const site = await createSite([kyc], { entityDays: 100 });
  await site.deliver([update(kyc, "101 a", "v", "approved", 2)]);
  await site.deliver([update(kyc, "2 older", "v", "in_review", 1)], { withWorker: false });
  await site.age();
  await site.sql`update hookwell_private.inbox set stored_at = now() - interval '2 days'`;
  await site.prune();
  await site.deliver([]);
  expect(await site.entities()).toEqual([["v", "approved"]]);
});

test("each source has its own retention, for its rejections too, and inherits what it leaves out", async () => {
  const sources = [
    source("plain"),
    source("mail", { bodyDays: 1, keyDays: 3, entityDays: 3 }),
    source("kyc", { bodyDays: 50, keepLatestBody: undefined }),
  ];
  const site = await createSite(sources, { bodyDays: 10, keepLatestBody: false });
  await site.deliver(
    sources.flatMap((to) => [
      ...[2, 11, 51].map((days) => update(to, `${days} state`, `${to.name}-${days}`, "approved", 1)),
      [to, plainEvent("ping", "91 ping")],
      [to, { ...plainEvent("ping", "0 refused"), secrets: "wrong" }],
    ]),
  );
  await site.age();
  await site.sql`update hookwell_private.rejections set received_at = now() - interval '2 days'`;
  // Pages on which no event is the pass's own, and a source that has left the config.
  await site.sql`
    insert into hookwell_private.events (source, key, type, received_at, headers, body)
    select 'removed', n::text, 'filler', now() - interval '60 days', '{}', 'x' from generate_series(1, 1200) n`;
  await site.sql`insert into hookwell_private.retentions values ('removed', '{"bodyDays": 10, "keyDays": 90}', now())`;
  await site.sql`
    insert into hookwell_private.previews (action, input_digest, content, created_at)
    values ('erase', '', 'expired', now() - interval '61 minutes'), ('erase', '', 'current', now())`;
  await site.prune();

  expect(await site.sql`select content from hookwell_private.previews`).toEqual([{ content: "current" }]);
  const kept = await site.kept();
  expect(kept.filter((line) => /^removed .*key only$/.test(line))).toHaveLength(1200);
  expect(kept.filter((line) => !line.startsWith("removed"))).toEqual([
    ...["plain 2 state", "plain 11 state, key only", "plain 51 state, key only"],
    "mail 2 state, key only",
    ...["kyc 2 state", "kyc 11 state", "kyc 51 state, key only"],
  ]);
  expect(await site.entities()).toHaveLength(7);
  const rejections = await site.sql`select source from hookwell_private.rejections order by source`;
  expect(rejections).toEqual([{ source: "kyc" }, { source: "plain" }]);
});

test("a later pass comes back for an event that it had to spare", async () => {
  const kyc = source("kyc", { bodyDays: 1 });
  const site = await createSite([kyc]);
  await site.deliver([update(kyc, "3 a", "v", "fails", 1), [kyc, plainEvent("ping", "2 b")]]);
  await site.age();
  await site.prune();
  expect(await site.kept()).toEqual(["kyc 3 a", "kyc 2 b, key only"]);
  await site.sql`update hookwell_private.runs set state = 'cancelled'`;
  await site.sql`update hookwell_private.entities set event_id = 0`;
  await until(() => site.prune().then(async () => (await site.kept())[0] === "kyc 3 a, key only"));
});

test("settings that contradict each other are refused, and the shortest one decides how often workers prune", () => {
  const configOf = (own, retention) => defineConfig({ sources: [source("mail", own)], retention });
  expect(() => configOf(undefined, { entityDays: 30 })).toThrow(
    "Config: retention.entityDays (30) must be at least retention.keyDays (90)",
  );
  expect(() => configOf({ keyDays: 7 })).toThrow(/^Source "mail": retention.keyDays \(7\) .*\(30\).* leaves out/);
  expect(() => configOf({ keyDays: 400 }, { entityDays: 365 })).toThrow('Source "mail": retention.entityDays (365)');
  expect(() => configOf({ bodyDay: 1 })).toThrow('Source "mail": retention.bodyDay is not an option');
  expect(() => configOf({ entityDays: 0 })).toThrow("retention.entityDays must be more than 0");
  expect([configOf(), configOf({ bodyDays: 1 / 24 })].map(pruneIntervalMs)).toEqual([3_600_000, 360_000]);
});
