import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { signDelivery } from "hookwell/testing";
import { describe, expect, test } from "vitest";
import { fixture } from "../harness/fixture.ts";
import { openGate } from "../harness/gates.ts";
import { createEffects, kyc, plainEvent, statusUpdate } from "../harness/kyc.ts";
import { apiOf } from "../harness/operator.ts";
import { BACKENDS, createStack, until } from "../harness/stack.ts";
import { buildRelease, FORMATS, hasRelease } from "./release.ts";

const config = fixture("upgrade/rolling-upgrade");

const ENTITIES = 7;

/** Event `n` has the status `n`, so that the order of effects shows. Every fifth arrives late, and is stale. */
function update(n) {
  const moment = n % 5 === 4 ? n - 3 * ENTITIES : n;
  const changedAt = new Date(Date.UTC(2025, 0, 1) + moment * 1000 + (n % 5 === 4 ? 1 : 0)).toISOString();
  return {
    entity: `v${n % ENTITIES}`,
    changedAt,
    draft: statusUpdate(`v${n % ENTITIES}`, `${n}`, changedAt, { id: `e${n}` }),
  };
}

/** Sends as a vendor does: to any ingest that is up, until one answers 200, and sometimes an old event again. */
function startTraffic(ingests, first) {
  const traffic = { sent: first, refused: 0, stopped: false };
  async function send(n, expected) {
    for (let turn = n; ; turn++) {
      const ingest = ingests[turn % ingests.length];
      const reply = await ingest.deliver(kyc, update(n).draft).catch(() => undefined);
      if (reply?.status === 200) return expected && expect(reply.body.status, `e${n}`).toBe(expected);
      if (ingests.includes(ingest)) traffic.refused++;
    }
  }
  const sending = (async () => {
    for (; !traffic.stopped; traffic.sent++) {
      // A vendor's pace. Without it, the traffic would slow the processes that are starting.
      await Promise.all([send(traffic.sent), sleep(20)]);
      if (traffic.sent % 10 === 0) await send(traffic.sent / 10, "duplicate");
    }
  })();
  return Object.assign(traffic, {
    async more(count) {
      const target = traffic.sent + count;
      await Promise.race([sending, until(() => traffic.sent >= target)]);
    },
    stop() {
      traffic.stopped = true;
      return sending;
    },
  });
}

const hasLogged = (worker) => until(() => worker.logs.some(({ msg }) => msg === "run done"));

const CASES = FORMATS.flatMap((format) => BACKENDS.map((backend) => ({ format, backend })));

describe.runIf(hasRelease).each(CASES)("from format $format on the $backend queue", ({ format, backend }) => {
  test("an upgrade under traffic loses, doubles and reorders nothing", { timeout: 300_000 }, async () => {
    const release = buildRelease(format);
    const stack = await createStack({ config, backend, migrated: false });
    const { sql } = stack;
    const states = async () => {
      const rows = await sql`
        select handler || ' ' || state as name, count(*)::int from hookwell.runs
        where handler in ('troubled', 'paused', 'unserved') and (attempts > 0 or handler <> 'troubled') group by 1`;
      return Object.fromEntries(rows.map(({ name, count }) => [name, count]));
    };

    // The release stores one of everything.
    expect((await stack.run(["migrate"], release)).code).toBe(0);
    await createEffects(sql);
    const [oldIngest, oldWorker, oldAdmin] = await Promise.all([
      stack.ingest([], release),
      stack.worker(["--only", "every,latest,troubled,paused"], release),
      stack.admin([], release),
    ]);
    await apiOf(oldAdmin).change("/handlers/pause", { handler: "paused" });
    const others = ["document.dead", "document.delayed", "note.added", "task.added"].flatMap((type) =>
      [1, 2, 3].map((n) => ({ type, key: `${type}-${n}` })),
    );
    for (const { type, key } of others) await oldIngest.deliver(kyc, plainEvent(type, key));
    for (let n = 0; n < 30; n++) await oldIngest.deliver(kyc, update(n).draft);
    const forged = signDelivery(kyc, { ...plainEvent("note.added", "forged"), secrets: "wrong" });
    expect((await oldIngest.post(forged)).status).toBe(401);
    const stored = { "troubled dead": 3, "troubled pending": 3, "paused pending": 3, "unserved pending": 3 };
    await expect.poll(states).toEqual(stored);
    await expect.poll(async () => (await apiOf(oldAdmin).get("/rejections")).items).toHaveLength(1);
    await sql`create view own_view as select e.*, n.status from hookwell.events e join hookwell.entities n on n.event_id = e.id`;

    // The steps of CHANGELOG.md.
    const ingests = [oldIngest];
    const traffic = startTraffic(ingests, 30);
    await traffic.more(20);
    const refused = await stack.run(["migrate"]);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining(`the worker on ${hostname()}`) });
    const oldLines = oldWorker.logs.length;
    await until(() => oldWorker.logs.slice(oldLines).some(({ msg }) => msg === "run done"));
    expect(await Promise.all([oldWorker.kill(), oldAdmin.kill()])).toEqual([0, 0]);
    await traffic.more(20);
    const migration = await stack.run(["migrate"]);
    expect(migration.code, migration.output).toBe(0);
    await traffic.more(20);
    const [ingest, worker, admin] = await Promise.all([stack.ingest(), stack.worker(), stack.admin()]);
    ingests.push(ingest);
    await hasLogged(worker);
    await traffic.more(60);
    ingests.shift();
    expect(await oldIngest.kill()).toBe(0);
    expect(await stack.run(["migrate"])).toMatchObject({ code: 0, stdout: expect.not.stringContaining("later") });
    await traffic.more(30);
    await traffic.stop();
    expect(traffic.refused).toBe(0);

    // What waited still waits, and only the runs that lacked a worker have moved.
    const { "unserved pending": served, ...waiting } = stored;
    await expect.poll(states).toEqual({ ...waiting, "unserved done": served });
    const api = apiOf(admin);
    expect((await api.get("/rejections")).items).toMatchObject([{ code: "signature_mismatch", retryable: true }]);
    openGate(stack, "fixed");
    await api.change("/handlers/resume", { handler: "paused" });
    await api.change("/replay", { handler: "troubled", state: "dead" });
    await sql`update hookwell_private.runs set due_at = now() where handler = 'troubled' and state = 'pending'`;
    await stack.drained();

    const updates = Array.from({ length: traffic.sent }, (_, n) => ({ ...update(n), n }));
    const keysOf = (prefix) => others.map(({ key }) => key).filter((key) => key.startsWith(prefix));
    const effectsOf = (handler) => sql`select * from effects where handler = ${handler} order by n`;
    const expectOnce = async (handler, keys) =>
      expect((await effectsOf(handler)).map(({ key }) => key).sort(), handler).toEqual(keys.sort());
    await expectOnce("every", [...keysOf(""), ...updates.map(({ n }) => `e${n}`)]);
    await expectOnce("troubled", keysOf("document"));
    await expectOnce("paused", keysOf("note"));
    await expectOnce("unserved", keysOf("task"));

    const last = new Map();
    for (const { entity, status, note } of await effectsOf("latest")) {
      const before = last.get(entity);
      expect(note, `the status before ${status}`).toBe(before ?? null);
      if (before) expect(updates[status].changedAt > updates[before].changedAt, `${before}, then ${status}`).toBe(true);
      last.set(entity, status);
    }
    const byTime = updates.toSorted((left, right) => left.changedAt.localeCompare(right.changedAt));
    const newest = new Map(byTime.map(({ entity, n }) => [entity, `${n}`]));
    expect(last).toEqual(newest);
    expect(new Map(await sql`select id, status from hookwell.entities`.values())).toEqual(newest);
    expect(await sql`select from own_view`).toHaveLength(ENTITIES);
    const leftovers = await sql`
      select tgname as name from pg_trigger where not tgisinternal and tgrelid::regclass::text like 'hookwell%'
      union all select proname from pg_proc where pronamespace = 'hookwell_private'::regnamespace
      union all select viewname from pg_views where schemaname = 'hookwell_private'`;
    expect(leftovers).toEqual([]);
  });
});
