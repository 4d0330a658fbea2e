import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { GATES, notes, openGate, runsOf } from "../harness/gates.ts";
import { createEffects, KYC, kyc, statusUpdate } from "../harness/kyc.ts";
import { apiOf, dumpTables } from "../harness/operator.ts";
import { createStack, hasRedis, until } from "../harness/stack.ts";

const config = `${KYC}${GATES}
export default defineConfig({ sources: [kyc], handlers: [
  kyc.onLatest("verification", { name: "latest", retry: { attempts: 1 }, run({ tx, entity }) {
    if (entity.status === "broken" && !existsSync("gate-mended")) throw new Error("Cannot store " + entity.id);
    if (entity.status === "refused") throw new Error("Never");
    const status = existsSync("gate-correct") ? entity.status : "wrong";
    return tx.execute(sql\`insert into effects (handler, entity, status) values ('latest', \${entity.id}, \${status})\`);
  } }),
  kyc.onEvery("verification.*", { name: "every", run: (run) => effect(run, "every") }),
  kyc.onEvery("flaky", { name: "flaky", retry: { attempts: 1 }, run({ event, idempotencyKey, replay, attempt }) {
    note({ key: event.key, idempotencyKey, replay, attempt });
    if (!existsSync("gate-" + event.key)) throw new Error("Not yet for " + event.payload.data.externalUserId);
  } }),
  kyc.onEvery("slow", { name: "slow", async run(run) {
    note({ key: run.event.key });
    await gate("slow");
    await effect(run, "slow");
  } }),
] });`;

const at = (hour) => `2026-01-01T${hour}:00:00Z`;
const plain = (event, id, externalUserId = "someone") => ({ payload: { id, event, data: { externalUserId } } });

describe("with a worker", () => {
  let stack, ingest, api, stop;
  afterAll(() => stop?.());
  beforeAll(async () => {
    stack = await createStack({ config, cleanUp: (end) => (stop = end) });
    await createEffects(stack.sql);
    const started = await Promise.all([stack.ingest(), stack.admin(), stack.worker()]);
    [ingest, api] = [started[0], apiOf(started[1])];
  });
  async function send(...drafts) {
    for (const draft of drafts) {
      await ingest.deliver(kyc, draft);
      await stack.drained();
    }
  }
  async function replay(request) {
    const change = await api.change("/replay", request);
    await stack.drained();
    return change;
  }

  test("after six hours of a silent bug, one replay corrects every entity and runs nothing else", async () => {
    await send(
      statusUpdate("before", "approved", at(10), { id: "old1" }),
      statusUpdate("straddles", "declined", at(12), { id: "old2" }),
      statusUpdate("straddles", "in_review", at(11)),
      statusUpdate("twice", "in_review", at(10)),
      statusUpdate("twice", "approved", at(11)),
    );
    await stack.sql`update hookwell_private.events set received_at = now() - interval '7 hours' where key like 'old_'`;
    await stack.sql`delete from effects`;
    openGate(stack, "correct");

    expect(await api.preview("/replay", { handler: "latest", since: "6h" })).toMatchObject({ count: 0 });
    const request = { handler: "latest", since: "6h", includeDone: true };
    expect(await api.preview("/replay", request)).toMatchObject({ count: 2 });
    expect(await replay(request)).toMatchObject({ state: "done", total: 2, done: 2, request });
    expect(await stack.sql`select handler, entity, status from effects order by entity`).toEqual([
      { handler: "latest", entity: "straddles", status: "declined" },
      { handler: "latest", entity: "twice", status: "approved" },
    ]);
  });

  test("a dead run is reopened with its key, and a finished one gets a new key only when asked", async () => {
    await send(plain("flaky", "f1"), plain("flaky", "f2"));
    openGate(stack, "f1");
    await replay({ handler: "flaky", key: "f1" });
    expect(await replay({ handler: "flaky", key: "f1" })).toMatchObject({ total: 0 });
    await replay({ handler: "flaky", key: "f1", includeDone: true });
    const [first, second, third, ...more] = notes(stack, { key: "f1" });
    expect(second).toMatchObject({ idempotencyKey: first.idempotencyKey, replay: true, attempt: 1 });
    expect(third.idempotencyKey).not.toBe(first.idempotencyKey);
    expect(more).toEqual([]);

    expect(await api.change("/cancel", { handler: "flaky", state: "dead" })).toMatchObject({
      counts: { cancelled: 1 },
    });
    expect(await api.keys({ state: "dead" })).toEqual([]);
    openGate(stack, "f2");
    expect(await replay({ handler: "flaky" })).toMatchObject({ counts: { queued: 1 } });
    expect((await runsOf(stack, "flaky")).map(({ key, state }) => `${key} ${state}`)).toEqual([
      "f1 done",
      "f1 done",
      "f2 done",
    ]);
  });

  test("a dead run that a newer state overtook is closed, and its state is never delivered", async () => {
    await send(
      statusUpdate("overtaken", "broken", at(10)),
      statusUpdate("overtaken", "approved", at(11)),
      statusUpdate("stuck", "broken", at(10)),
    );
    await stack.sql`delete from effects`;
    openGate(stack, "mended");
    expect(await replay({ handler: "latest", state: "dead" })).toMatchObject({ counts: { queued: 1, superseded: 1 } });
    expect(await stack.sql`select entity, status from effects`).toEqual([{ entity: "stuck", status: "broken" }]);
    expect(await api.keys({ state: "dead" })).toEqual([]);
  });

  test("state dead means this handler's run, even while another handler keeps the event pending", async () => {
    await api.change("/handlers/pause", { handler: "every" });
    await ingest.deliver(kyc, statusUpdate("shared", "refused", at(10), { id: "shared" }));
    await expect
      .poll(async () => (await runsOf(stack, "latest")).at(-1))
      .toMatchObject({ key: "shared", state: "dead" });
    const counts = [];
    for (const handler of ["latest", "every"]) {
      for (const path of ["/replay", "/cancel"])
        counts.push((await api.preview(path, { handler, state: "dead" })).count);
    }
    await api.change("/cancel", { handler: "latest", key: "shared" });
    await api.change("/handlers/resume", { handler: "every" });
    await stack.drained();
    expect(counts).toEqual([1, 1, 0, 0]);
  });

  test("seeded keys arrive as duplicates, from a file as Windows saves it", async () => {
    const long = "s".repeat(3000);
    writeFileSync(join(stack.directory, "keys.txt"), `\ufeffs1\r\n\r\n s2 \r\ns1\r\nf1\r\n${long}`);
    const admin = await stack.admin();
    const { stdout } = await stack.run("events seed --source kyc --keys keys.txt --yes".split(" "), admin.env);
    expect(stdout).toContain("Seeded 3 keys for kyc; 1 was known already.");
    for (const id of ["s1", "s2", long]) {
      expect((await ingest.deliver(kyc, plain("flaky", id))).body).toEqual({ status: "duplicate" });
    }
    expect(await api.event("s1")).toMatchObject({ state: "done", body: null, runs: [] });
  });

  test.each([
    [[], "there are none"],
    [["a\0", "\0b\0"], "Key 1 of the list holds an invisible character"],
    [["a", "b\t2026-01-01"], "Key 2 of the list holds an invisible character"],
    [["a", '"b"'], "Key 2 of the list is in quotes"],
    [["event_id", "--------", "a", "(1 row)"], "psql -At"],
  ])("the keys %j are a faulty export, and none is seeded", async (keys, cause) => {
    const { status, body } = await api.call("/events/seed", { source: "kyc", keys });
    expect([status, body.detail]).toEqual([400, expect.stringContaining(cause)]);
    expect(await stack.sql`select from hookwell.events where key = 'a'`).toHaveLength(0);
  });

  test("the count of a seeding shows its first keys, so that a header or a second column is seen", async () => {
    const { body } = await api.call("/events/seed/preview", { source: "kyc", keys: ["id,at", "a,1", "b,2", "c,3"] });
    expect(body.notes[0]).toContain('starts with "id,at", "a,1", "b,2".');
  });

  test("a handler cannot be retired while a worker names it", async () => {
    const { status, body } = await api.call("/handlers/retire", { handler: "every" });
    expect([status, body.detail]).toEqual([409, expect.stringContaining("Remove it from the config")]);
  });

  test("erasure reaches errors, rejections, unnamed events and a running attempt, and spares the neighbours", async () => {
    const who = "zoë_7";
    const update = (externalUserId, verificationId, status, hour) => ({
      payload: { externalUserId, verificationId, status, changedAt: at(hour) },
    });
    await send(
      update(who, "theirs", "marker_named", 10),
      update(undefined, "theirs", "marker_unnamed", 11),
      update(who, "shared", "marker_shared", 10),
      update(`${who}7`, "shared", "neighbours", 11),
      plain("flaky", "e1", who),
    );
    await ingest.deliver(kyc, plain("slow", "e2", who));
    await until(() => notes(stack, { key: "e2" }).length > 0);
    const about = (subject) => `{"externalUserId":"${subject}"}`;
    const refused = [about(who), about("zo\\u00eb_7"), gzipSync(about(who)), about(`${who}7`)];
    for (const body of refused) await ingest.deliver(kyc, { body, secrets: "wrong" });
    await expect.poll(async () => (await api.get("/rejections")).items).toHaveLength(4);

    const counts = { events: 5, entities: 1, runs: 2, rejections: 3 };
    expect(await api.preview("/erase", { subject: who })).toMatchObject({ count: 8, counts });
    const receipt = await api.change("/erase", { subject: who });
    expect(receipt).toMatchObject({
      state: "done",
      done: 8,
      counts,
      request: { subject: expect.stringMatching(/^keyed:/) },
    });
    openGate(stack, "slow");
    await send(plain("slow", "e3"), update("later", "theirs", "older", "09"));

    expect(await dumpTables(stack.sql)).not.toMatch(/marker_|_7(?!7)\b/);
    expect(await stack.sql`select key from effects where handler = 'slow'`).toEqual([{ key: "e3" }]);
    expect(
      await stack.sql`select id, status, changed_at from hookwell.entities where id in ('shared', 'theirs') order by id`,
    ).toEqual([
      { id: "shared", status: "neighbours", changed_at: new Date(at(11)) },
      { id: "theirs", status: null, changed_at: new Date(at(11)) },
    ]);
    expect((await api.get("/rejections")).items).toHaveLength(1);
    expect(await api.preview("/replay", { handler: "flaky", key: "e1", includeDone: true })).toMatchObject({
      count: 0,
    });
  });
});

describe("with no worker", () => {
  let stack, admin, api, stop;
  afterAll(() => stop?.());
  beforeAll(async () => {
    stack = await createStack({ config, cleanUp: (end) => (stop = end) });
    admin = await stack.admin();
    api = apiOf(admin);
  });
  const register = (name) =>
    stack.sql`insert into hookwell_private.handlers (name, source, patterns) values (${name}, 'kyc', '{bulk}')`;
  const states = (handler) =>
    stack.sql`select state, count(*)::int from hookwell.runs where handler = ${handler} group by 1 order by 1`;

  test("erasure finds events that await dispatch", async () => {
    const ingest = await stack.ingest();
    await ingest.deliver(kyc, { payload: { verificationId: "v1", status: "marker", changedAt: at(10) } });
    await ingest.deliver(kyc, statusUpdate("v1", "marker", at(11)));
    await ingest.deliver(kyc, statusUpdate("v2", "approved", at(11), { id: "spared" }));
    expect(await api.change("/erase", { subject: "user_v1" })).toMatchObject({ counts: { events: 2 } });
    expect(await dumpTables(stack.sql)).not.toMatch(/marker|user_v1/);
    expect(await api.keys({ state: "pending" })).toEqual(["spared"]);
    // The time stays, so that an older status which comes late is stale.
    expect(await stack.sql`select id, status, changed_at from hookwell.entities`).toEqual([
      { id: "v1", status: null, changed_at: new Date(at(11)) },
    ]);
  });

  test("a replay whose admin was killed is finished by asking again, and repeats nothing", async () => {
    await stack.sql`
      insert into hookwell_private.events (source, key, type, received_at, headers, body)
      select 'kyc', 'bulk' || n, 'bulk', now(), '{}', '{}' from generate_series(1, 2500) n`;
    await register("late");
    const request = { handler: "late", since: "1h", includeDone: true };
    const doomed = await stack.admin();
    const { id } = await stack.sql.begin(async (tx) => {
      await tx`select from hookwell_private.events where key = 'bulk1500' for update`;
      const { body } = await apiOf(doomed).call("/replay", request);
      await expect.poll(() => api.get(`/changes/${body.id}`)).toMatchObject({ state: "running", done: 1000 });
      await doomed.kill("SIGKILL");
      return body;
    });
    await stack.sql`update hookwell_private.runs set state = 'done' where handler = 'late'`;

    expect(await api.preview("/replay", request)).toMatchObject({ count: 1500 });
    expect(await api.change("/replay", request)).toMatchObject({ id, state: "done", total: 2500, done: 2500 });
    expect(await states("late")).toEqual([
      { state: "done", count: 1000 },
      { state: "pending", count: 1500 },
    ]);
  });

  test("a replay that was cut off at its very end does not hide later dead runs", async () => {
    await register("cut");
    const request = { handler: "cut", key: "bulk1" };
    const { id } = await api.change("/replay", request);
    await stack.sql`update hookwell_private.audit set state = 'interrupted' where id = ${id}`;
    await stack.sql`update hookwell_private.runs set state = 'dead' where handler = 'cut'`;
    expect(await api.change("/replay", request)).toMatchObject({ total: 1, counts: { queued: 1 } });
    await api.change("/handlers/retire", { handler: "cut" });
  });

  test("replays at once make one run each, and cancel and retire go through every batch", async () => {
    await register("racing");
    if (hasRedis) await stack.redis.stop();
    const changes = await Promise.all(
      ["1h", "2h", "3h"].map((since) => api.change("/replay", { handler: "racing", since })),
    );
    expect(changes.map(({ state }) => state)).toEqual(["done", "done", "done"]);
    expect(await states("racing")).toEqual([{ state: "pending", count: 2500 }]);
    expect(await api.change("/cancel", { handler: "racing" })).toMatchObject({ counts: { cancelled: 2500 } });
    expect(await api.change("/handlers/retire", { handler: "late" })).toMatchObject({ counts: { cancelled: 1500 } });
    expect((await api.get("/handlers")).map(({ name }) => name)).toEqual(["racing"]);
  });
});
