import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Agent, createServer, request } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { mailland } from "hookwell/providers";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { KYC, kyc, statusUpdate } from "../harness/kyc.ts";
import { apiOf } from "../harness/operator.ts";
import { createStack, until } from "../harness/stack.ts";

const config = `${KYC}
const mail = mailland("mail", { secrets: ["mail-secret", env("MAIL_OLD_SECRET", { optional: true })] });
export default defineConfig({ sources: [kyc, mail], handlers: [
  kyc.onLatest("verification", { name: "latest", run() {} }),
  mail.onEvery("message.bounced", { name: "bounce", retry: { attempts: 2, delayMs: 1 }, run({ event }) {
    throw new Error("No mailbox for " + event.key);
  } }),
  mail.onEvery("message.held", { name: "held", run() {} }),
] });`;

const mail = mailland("mail", { secrets: "mail-secret" });
const LONG_ID = "ل".repeat(600);
const HOSTILE = "\x1b[2J\u009b1m\u202eمرحبا";
const BODIES = {
  exact: '{"event_id":"exact", "n":9007199254740993,"price":1.10,"name":"\\u0639\\"","none":[ ]}',
  zipped: gzipSync('{"event_id":"zipped"}'),
  binary: Buffer.from([0xff, 0x00, 0xe9]),
  hostile: JSON.stringify({ event_id: "hostile", event: HOSTILE, note: HOSTILE }),
};

let stack, admin, api, stop;
afterAll(() => stop?.());
beforeAll(async () => {
  stack = await createStack({ config, cleanUp: (end) => (stop = end) });
  const [ingest] = await Promise.all([stack.ingest(), stack.worker(), stack.admin().then((one) => (admin = one))]);
  api = apiOf(admin);
  for (const [id, entity, status, changedAt] of [
    ["k1", "v1", "approved", "2026-01-01T11:00:00Z"],
    ["k2", "v1", "in_review", "2026-01-01T10:00:00Z"],
    ["k3", "v1", "declined", "2026-01-01T13:00:00+02:00"],
    ["k4", "v1", "expired", "soon"],
    ["k5", "../v2", "approved", undefined],
    [LONG_ID.replaceAll("ل", "kk"), LONG_ID, "approved", "2026-01-01T10:00:00Z"],
  ]) {
    await ingest.deliver(kyc, statusUpdate(entity, status, changedAt, { id }));
    await stack.drained();
  }
  for (const [id, body] of Object.entries(BODIES)) await ingest.deliver(mail, { id, body });
  for (const id of ["b1", "b1", "b2"]) await ingest.deliver(mail, { id, type: "message.bounced" });
  await stack.drained();
  await api.change("/handlers/pause", { handler: "held" });
  await ingest.deliver(mail, { id: "h1", type: "message.held" });
  await ingest.deliver(mail, { secrets: "wrong" });
  await stack.sql`
    update hookwell_private.events set received_at = timestamptz '2026-01-02T00:00Z' - right(key, 1)::int / 2 * interval '1 day'
    where key in ('k1', 'k2', 'k3')`;
  await until(async () => (await api.get("/handlers"))[1].backlog === 1);
});

describe("finding events", () => {
  test.each([
    [{ source: "mail", type: "message.*" }, ["h1", "b2", "b1"]],
    [{ type: "message.bounced" }, ["b2", "b1"]],
    [{ type: "message._*" }, []],
    [{ state: "DEAD" }, ["b2", "b1"]],
    [{ state: "pending" }, ["h1"]],
    [{ state: "done", source: "mail" }, ["hostile", "binary", "zipped", "exact"]],
    [{ deadIn: "bounce" }, ["b2", "b1"]],
    [{ ordering: "stale" }, ["k2"]],
    [{ ordering: "unordered", entity: "v1" }, ["k4"]],
    [{ subject: "user_v1" }, ["k4", "k3", "k2", "k1"]],
    [{ since: "2026-01-01 03:00+02:00", until: "2026/01/03" }, ["k1"]],
    [{ until: "2026-01-02" }, ["k3", "k2"]],
    [{ since: "6h", entity: "v1" }, ["k4"]],
    [{ key: "\0" }, []],
    [{ source: "kyc' or true --" }, []],
  ])("%j", async (query, keys) => expect(await api.keys(query)).toEqual(keys));

  test("ids too long to index are found as they were sent", async () => {
    expect(await api.keys({ key: "k".repeat(1200), entity: LONG_ID })).toHaveLength(1);
    expect(await api.get("/entity", { source: "kyc", kind: "verification", id: LONG_ID })).toMatchObject({ events: 1 });
  });

  test.each([{}, { since: "2020-01-01" }])("cursors give every event once, with %j", async (query) => {
    const paged = [];
    for (let page = { next: undefined }; page.next !== null; ) {
      page = await api.get("/events", { ...query, limit: 1, ...(page.next && { cursor: page.next }) });
      paged.push(...page.items.map((event) => event.key));
    }
    expect(paged).toHaveLength(13);
    expect(paged).toEqual(await api.keys(query));
  });

  test.each([
    ["since=03/04/2026", "day first or month first"],
    ["since=6", "no unit"],
    ["since=2M", "minutes or months"],
    ["until=09:30", "no date"],
    ["until=2026-02-30", "is not a time"],
    ["since=1h&until=2h", "Swap them"],
    ["state=failed", "pending"],
    ["limit=501", "500"],
    ["cursor=x", "cursor"],
    ["sorce=kyc", "sorce"],
    ["source=%00", "NUL"],
  ])("%s is refused with its cause", async (query, cause) => {
    const body = { code: "invalid_request", detail: expect.stringContaining(cause) };
    expect(await api.call(`/events?${query}`)).toEqual({ status: 400, body });
  });
});

test("an event shows its body exactly, its runs, and no signature", async () => {
  const exact = await api.event("exact");
  expect(exact.body).toMatchObject({ format: "json", raw: BODIES.exact });
  expect(exact.body.pretty).toBe(
    '{\n  "event_id": "exact",\n  "n": 9007199254740993,\n  "price": 1.10,\n  "name": "ع\\"",\n  "none": []\n}',
  );
  expect(exact.headers).toContainEqual({ name: "x-mlnd-signature", value: null });
  expect(exact.headers).toContainEqual({ name: "content-type", value: "application/json" });
  expect((await api.event("zipped")).body).toMatchObject({ gzip: true, raw: '{"event_id":"zipped"}' });
  const binary = await api.event("binary");
  expect(binary.body).toMatchObject({ format: "binary", raw: "/wDp", bytes: 3 });
  expect(Buffer.from(await (await admin.request(`/api/v1/events/${binary.id}/body`)).arrayBuffer())).toEqual(
    BODIES.binary,
  );

  const failures = [1, 2].map((attempt) => ({ attempt, error: "No mailbox for b1" }));
  await expect
    .poll(() => api.event("b1"))
    .toMatchObject({ duplicates: 1, runs: [{ handler: "bounce", state: "dead", attempts: 2, failures }] });
});

test("a timeline sets changedAt order beside arrival order, with reasons", async () => {
  const entity = await api.get("/entity", { source: "kyc", kind: "verification", id: "v1" });
  expect(entity).toMatchObject({ status: "declined", conflict: true, subject: "user_v1", events: 4 });
  expect(entity.handlers).toEqual([
    { name: "latest", committedStatus: "declined", state: "done", deferred: false, replayable: true },
  ]);
  const why = (words) => expect.stringContaining(words);
  expect(entity.timeline).toMatchObject([
    { key: "k3", position: 3, arrival: 3, ordering: "applied", tied: true, winner: true, why: why("greater key") },
    { key: "k1", position: 2, arrival: 1, ordering: "applied", tied: true, winner: false, why: why("first") },
    { key: "k2", position: 1, arrival: 2, ordering: "stale", tied: false, why: why("later changedAt") },
    { key: "k4", position: null, arrival: 4, ordering: "unordered", why: why("not a time") },
  ]);
});

test("a customer is found by subject or entity id, even where every event is unordered", async () => {
  const found = await api.get("/search", { text: " user_v1 " });
  expect([found.entities.map(({ id }) => id), found.events.length]).toEqual([["v1"], 4]);
  expect((await api.get("/entities", { search: "../v2" })).items).toMatchObject([{ id: "../v2", eventId: null }]);
  expect(await api.get("/entity", { source: "kyc", kind: "verification", id: "../v2" })).toMatchObject({ events: 1 });
  expect((await api.get("/entities", { conflict: true })).items).toMatchObject([{ id: "v1" }]);
  expect((await api.call("/entity?source=mail&kind=verification&id=v1")).status).toBe(404);
});

test("the overview counts deliveries, groups dead runs and dates each secret", async () => {
  const read = () => api.get("/overview", { range: "1h" });
  await expect.poll(async () => (await read()).sources[1].totals).toEqual({ accepted: 7, duplicate: 1, rejected: 1 });
  const { sources, deadGroups, conflicts, empty } = await read();
  expect(sources[1].series).toHaveLength(61);
  expect(sources[1].secrets).toEqual([
    { label: "secrets[0]", matchedAt: expect.any(String) },
    { label: "MAIL_OLD_SECRET", matchedAt: null },
  ]);
  expect(deadGroups).toMatchObject([{ handler: "bounce", count: 2, error: expect.stringContaining("No mailbox") }]);
  expect([conflicts, empty]).toEqual([1, false]);
});

describe("the API", () => {
  test("its OpenAPI document has every path, and each GET in it answers", async () => {
    const { openapi, paths } = await api.get("/openapi.json");
    expect(openapi).toBe("3.1.0");
    expect(paths["/events"].get.parameters.find(({ name }) => name === "state")).toMatchObject({
      required: false,
      schema: { enum: ["pending", "done", "dead"] },
    });
    expect(paths["/replay"].post.requestBody.content["application/json"].schema.required).toEqual(["handler"]);
    await expect.poll(async () => (await api.get("/rejections")).items).toHaveLength(1);
    const queries = {
      "/tenant": "?id=acme",
      "/entity": "?source=kyc&kind=verification&id=v1",
      "/search": "?text=v1",
      "/handler": "?name=latest",
    };
    const gets = Object.keys(paths).filter((path) => paths[path].get);
    expect(gets.length).toBeGreaterThanOrEqual(14);
    for (const path of gets) {
      const response = await admin.request(`/api/v1${path.replace("{id}", "1")}${queries[path] ?? ""}`);
      expect(response.status, path).toBe(200);
    }
  });

  test("it refuses in one shape", async () => {
    const post = (body, type = "application/json") =>
      admin.request("/api/v1/replay", { method: "POST", body, headers: { "content-type": type } });
    for (const [ask, status, code] of [
      [() => admin.request("/api/v1/events/evt_1"), 404, "not_found"],
      [() => admin.request("/api/v1/nothing"), 404, "not_found"],
      [() => post("{"), 400, "invalid_request"],
      [() => post("null"), 400, "invalid_request"],
      [() => post('{"handler":"bounce"}', "text/plain"), 400, "invalid_request"],
      [() => post('{"handler":"bounce","sinse":"1h"}'), 400, "invalid_request"],
      [() => post('{"handler":"bounce","since":""}'), 400, "invalid_request"],
      [() => post('{"handler":"nobody"}'), 404, "not_found"],
      [() => post(" ".repeat(1024 * 1024 + 1)), 413, "body_too_large"],
    ]) {
      const response = await ask();
      expect([response.status, await response.json()]).toEqual([status, { code, detail: expect.any(String) }]);
    }
  });

  test.each(["content-length", "transfer-encoding"])("a 413 leaves its connection usable, with %s", async (framing) => {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    onTestFinished(() => agent.destroy());
    async function post(body) {
      const headers = {
        authorization: `Bearer ${admin.token}`,
        "content-type": "application/json",
        [framing]: framing === "content-length" ? body.length : "chunked",
      };
      const asked = request(`${admin.url}/api/v1/replay/preview`, { method: "POST", agent, headers }).end(body);
      const [answer] = await once(asked, "response");
      await once(answer.resume(), "end");
      return [answer.statusCode, asked.socket.localPort];
    }
    const [status, port] = await post(" ".repeat(2 * 1024 * 1024));
    expect([status, await post('{"handler":"bounce"}')]).toEqual([413, [200, port]]);
  });
});

describe("the command line", () => {
  const run = (line, env) => stack.run(line.split(" "), { ...admin.env, ...env });

  test("a sender's controls never reach the terminal, and Arabic does", async () => {
    const { id } = await api.event("hostile");
    const runs = await Promise.all([run("events list"), run(`events show ${id}`), run(`events show ${id} --json`)]);
    for (const { stdout } of runs) {
      expect(stdout).toContain("مرحبا");
      expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
    }
    expect(JSON.parse(runs[2].stdout).type).toBe(HOSTILE);
  });

  test("a failure exits 1 and wrong usage 2, each with a sentence", async () => {
    writeFileSync(join(stack.directory, "utf16.txt"), Buffer.from("\ufeffa\r\n", "utf16le"));
    writeFileSync(join(stack.directory, "url"), "http://127.0.0.1:1");
    const cases = [
      ["events show 999", {}, 1, "No event has the id 999"],
      ["events list", { HOOKWELL_ADMIN_TOKEN: "wrong" }, 1, "refused the token"],
      ["events list", { HOOKWELL_ADMIN_URL: "", HOOKWELL_ADMIN_URL_FILE: "url" }, 1, "No admin was found"],
      ["events seed --source kyc --keys utf16.txt", {}, 1, "is not UTF-8"],
      ["events list --since 03/04/2026", {}, 2, "day first"],
      ["replay --yes", {}, 2, "--handler"],
    ];
    const runs = await Promise.all(cases.map(([line, env]) => run(line, env)));
    expect(runs.map(({ code, stderr }) => [code, stderr])).toEqual(
      cases.map(([, , code, words]) => [code, expect.stringContaining(words)]),
    );
  });

  test("admin may stand behind a path prefix", async () => {
    const proxy = createServer(({ url, method, headers }, outgoing) => {
      if (!url.startsWith("/ops/")) return outgoing.writeHead(404).end();
      const relay = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      request(admin.url + url.slice("/ops".length), { method, headers }, relay).end();
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => proxy.close());
    const { stdout } = await run("handlers list", {
      HOOKWELL_ADMIN_URL: `http://127.0.0.1:${proxy.address().port}/ops/`,
    });
    expect(stdout).toMatch(/latest +kyc +latest verification +active/);
  });
});
