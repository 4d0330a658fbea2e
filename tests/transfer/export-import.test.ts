import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { toden } from "hookwell/providers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startInProcess } from "../harness/in-process.ts";
import { statusUpdate } from "../harness/kyc.ts";
import { until } from "../harness/stack.ts";
import { startToden } from "../refresh/vendor.ts";

const DAY_MS = 86_400_000;
const ago = (ms) => new Date(Date.now() - ms).toISOString();
const [VIEWER_TOKEN, OPERATOR_TOKEN] = ["the-token-of-a-viewer", "the-token-of-an-operator"];
const undos = [];
const cleanUp = (undo) => undos.push(undo);
const handled = [];
let production, laptop, vendor, kyc, saas;

afterAll(() => Promise.all(undos.map((undo) => undo())));
beforeAll(async () => {
  vendor = await startToden(cleanUp);
  const refresh = { kind: "verification", statuses: ["never"], afterMs: DAY_MS };
  kyc = toden("kyc", { secrets: "s", api: { key: "k", baseUrl: vendor.url }, refresh });
  saas = toden("saas", { tenants: { secrets: () => "s" } });
  const record = (name) => ({ name, run: ({ event }) => void handled.push(`${name} ${event.key} ${event.origin}`) });
  const handlers = [kyc.onEvery("*", record("every")), kyc.onLatest("verification", record("latest"))];
  const admin = {
    tokens: { support: { token: VIEWER_TOKEN, role: "viewer" }, ana: { token: OPERATOR_TOKEN, role: "operator" } },
  };
  const config = { sources: [kyc, saas], admin, shutdownMs: 2000 };
  // The two differ in encryption, so that both directions of the codec are used.
  const encryption = { keys: [Buffer.alloc(32, 7).toString("base64")] };
  [production, laptop] = await Promise.all([
    startInProcess({ ...config, encryption }, cleanUp),
    startInProcess({ ...config, handlers }, cleanUp),
  ]);
});

const exportFrom = async (app, query = {}) =>
  (await app.request(`/api/v1/events/export?${new URLSearchParams(query)}`)).text();
const linesOf = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
// An import keeps the order within each source.
const bySource = (lines) => lines.toSorted((one, other) => one.source.localeCompare(other.source));
const countStored = async (app, prefix) =>
  (await app.sql`select from hookwell.events where starts_with(key, ${prefix})`).length;

async function importInto(app, body, path = "", type = "application/x-ndjson") {
  const reply = await app.request(`/api/v1/events/import${path}`, {
    method: "POST",
    headers: { "content-type": type },
    body,
  });
  return { status: reply.status, ...(await reply.json()) };
}

function line(key, rest = {}) {
  const body = JSON.stringify({
    ...statusUpdate(key, "approved", ago(1000)).payload,
    name: "ليلى",
    padding: rest.padding,
  });
  return JSON.stringify({
    source: "kyc",
    key,
    type: "verification.status_updated",
    receivedAt: ago(0),
    body,
    ...rest,
    padding: undefined,
  });
}

test("a history arrives whole and byte for byte, runs no handler, and a second import changes nothing", async () => {
  const bodies = [
    Buffer.from('\uFEFF{ "n": 12345678901234567890123, "name": "ليلى \u2028 \u202E 😀" }\r\n'),
    gzipSync('{"compressed":true}'),
    Buffer.from([0, 0xff, 0xfe, 0x0a, 0x1b]),
    Buffer.alloc(0),
  ];
  for (const [index, body] of bodies.entries())
    await production.deliver(kyc, { body, id: `bytes-${index}`, headers: { "x-note": "kept" } });
  for (const tenant of ["acme", "globex"]) {
    await production.deliver(
      saas,
      statusUpdate("v0", `of ${tenant}`, ago(1000), { tenant, secrets: "s", id: "same-key" }),
    );
  }
  const first = statusUpdate("refreshed", "processing", ago(60_000), { id: "first" });
  await production.deliver(kyc, first);
  await production.deliver(kyc, statusUpdate("erased", "declined", ago(1000)));
  await production.deliver(kyc, statusUpdate("pruned", "approved", ago(1000), { id: "winner" }));
  await production.deliver(kyc, statusUpdate("pruned", "processing", ago(9000)));
  await production.drained();
  vendor.answers.set("refreshed", "approved");
  await production.api.change("/entity/refresh", { source: "kyc", kind: "verification", id: "refreshed" });
  await production.api.change("/erase", { subject: "user_erased" });
  await production.sql`update hookwell_private.events set body = null, headers = null where key = 'winner'`;

  const text = await exportFrom(production);
  expect(text).not.toMatch(/user_erased|declined|[\u2028\u202E]/);
  expect(await importInto(laptop, text, "/preview")).toMatchObject({ count: 11 });
  expect(await exportFrom(laptop)).toBe("");
  expect(await importInto(laptop, text)).toMatchObject({
    action: "import",
    state: "done",
    total: 11,
    counts: { imported: 11 },
  });

  const stored = await laptop.sql`select body from hookwell.events where starts_with(key, 'bytes-') order by id`;
  expect(stored.map(({ body }) => body)).toEqual(bodies);
  const copy = await exportFrom(laptop);
  expect(bySource(linesOf(copy))).toEqual(
    bySource(linesOf(text)).map((one) => ({ ...one, origin: one.origin === "refresh" ? "refresh" : "import" })),
  );
  expect(linesOf(copy)[0].headers).toMatchObject({ "x-note": "kept" });
  const entities = ({ sql }) => sql`select tenant, id, status, changed_at::text from hookwell.entities order by 2, 1`;
  expect([...(await entities(laptop))]).toEqual([...(await entities(production))]);
  expect((await entities(laptop)).map(({ status }) => status)).toEqual([
    null,
    "approved",
    "approved",
    "of acme",
    "of globex",
  ]);

  expect(await importInto(laptop, text, "?runHandlers=true")).toMatchObject({
    counts: { imported: 0, duplicate: 11, queued: 0 },
    notes: [expect.stringContaining("hookwell replay")],
  });
  expect(await laptop.deliver(kyc, { ...first, id: "same body, another id" })).toBe("duplicate");
  expect(await exportFrom(laptop)).toBe(copy);
  expect(await laptop.sql`select from hookwell.runs`).toHaveLength(0);
  expect(await laptop.api.change("/reindex", { source: "kyc" })).toMatchObject({
    counts: { entities: 0, relabelled: 0 },
  });

  await laptop.api.change("/replay", { handler: "latest" });
  await laptop.api.change("/replay", { handler: "every", entity: "refreshed" });
  await laptop.drained();
  expect(handled.splice(0).sort()).toEqual([
    "every first import",
    expect.stringMatching(/^latest refresh:\S+ refresh$/),
  ]);

  const history = await exportFrom(production, { subject: "user_refreshed" });
  expect(linesOf(history).map(({ origin }) => origin)).toEqual(["delivery", "refresh"]);
  const [record] = (await production.api.get("/changes")).items;
  expect(record).toMatchObject({
    action: "export",
    state: "done",
    done: 2,
    request: { subject: expect.stringMatching(/^keyed:/) },
  });
  await laptop.api.change("/erase", { subject: "user_refreshed" });
  await importInto(laptop, history);
  expect(linesOf(await exportFrom(laptop, { entity: "refreshed" })).map(({ body }) => body)).toEqual([null, null]);
});

test("runHandlers runs them once, but not for an event that is older than the keys", async () => {
  const text = [line("h-new"), line("h-ancient", { receivedAt: ago(100 * DAY_MS), body: "{}" })].join("\n");
  const notes = [
    expect.stringContaining("Handlers run"),
    expect.stringContaining("bodyDays"),
    expect.stringContaining("keyDays"),
  ];
  expect(await importInto(laptop, text, "/preview?runHandlers=true")).toMatchObject({ count: 2, notes });
  expect(await importInto(laptop, text, "?runHandlers=true")).toMatchObject({
    counts: { imported: 2, queued: 2 },
    notes,
  });
  await importInto(laptop, text, "?runHandlers=true");
  await laptop.drained();
  expect(handled.splice(0).sort()).toEqual(["every h-new import", "latest h-new import"]);
});

test("a viewer can neither export, import nor refresh, and the audit names the operator who did", async () => {
  const post = (type, body) => ({ method: "POST", headers: { "content-type": type }, body });
  const requests = [
    ["/events/import", post("application/x-ndjson", line("r-1"))],
    ["/entity/refresh", post("application/json", JSON.stringify({ source: "kyc", kind: "verification", id: "r-1" }))],
    ["/events/export?key=r-1", {}],
  ];
  for (const [token, status] of [
    [VIEWER_TOKEN, 403],
    [OPERATOR_TOKEN, 200],
  ]) {
    expect(await countStored(production, "r-")).toBe(0);
    for (const [path, init] of requests) {
      const reply = await production.request(`/api/v1${path}`, {
        ...init,
        headers: { ...init.headers, authorization: `Bearer ${token}` },
      });
      expect(reply.status, path).toBe(status);
      await reply.text();
    }
  }
  const { items } = await production.api.get("/changes", { limit: 3 });
  expect(items.map(({ actor, action }) => `${actor} ${action}`)).toEqual(["ana export", "ana refresh", "ana import"]);
  const [stored] = await production.sql`select body, encryption_key from hookwell_private.events where key = 'r-1'`;
  expect(stored.encryption_key).not.toBeNull();
  expect(stored.body.includes("user_r-1")).toBe(false);
});

test("a misspelt source is refused, so that it cannot pass for an empty archive", async () => {
  expect(await production.api.call("/events/export?source=kcy")).toMatchObject({ status: 404 });
  expect(await exportFrom(production, { source: "kyc", key: "unused" })).toBe("");
});

test("a file as editors save it gives the same events", async () => {
  const [one, two] = [line("f-1"), line("f-2")];
  const saved = `\uFEFF${one}\r\n\r\n  \t\r\n\uFEFF${two} \r\n${one}`;
  expect(await importInto(laptop, saved, "/preview")).toMatchObject({ counts: { imported: 2, duplicate: 1 } });
  expect(await importInto(laptop, saved)).toMatchObject({ counts: { imported: 2, duplicate: 1 } });
  expect(linesOf(await exportFrom(laptop, { key: "f-2" }))[0].body).toBe(JSON.parse(two).body);
});

test.each([
  ["cut short", line("x").slice(0, -9), "is not valid JSON"],
  ["an edited body", line("x", { sha256: "0".repeat(64) }), "does not match its sha256"],
  ["bad base64", line("x", { body: undefined, bodyBase64: "e30*" }), "is not base64"],
  ["no body", line("x", { body: undefined }), "has no body"],
  ["no key", line("x", { key: undefined }), "not an exported event: key"],
  ["not an object", "null", "not an exported event"],
  ["a local date", line("x", { receivedAt: "03/04/2026" }), "receivedAt: must be an ISO 8601 time"],
  ["a future date", line("x", { receivedAt: "2999-01-01" }), "not in the future"],
  ["another source", line("x", { source: "billing" }), "the config has only kyc, saas"],
  ["a tenant", line("x", { tenant: "acme" }), "has no tenants here"],
  ["a refresh with no entity", line("x", { origin: "refresh" }), "needs its entity"],
  ["a list", `[${line("x")}]`, "no list around them"],
  ["CR line ends", `${line("x")}\r${line("y")}`, "only a CR"],
  ["Latin-1", Buffer.from(line("é"), "latin1"), "is not UTF-8"],
  ["UTF-16", Buffer.from(`\uFEFF${line("x")}`, "utf16le"), "is UTF-16"],
  ["gzip", gzipSync(line("x")), "Unpack the file"],
])("a damaged line gets its number: %s", async (_, damaged, message) => {
  const { status, detail } = await importInto(laptop, new Blob([line("good"), "\n\n", damaged]), "/preview");
  expect({ status, detail }).toEqual({ status: 400, detail: expect.stringMatching(/^Line 3 /) });
  expect(detail).toContain(message);
  expect(detail).not.toContain("user_");
});

test("the API keeps the lines before a damaged one, and answers although more were on their way", async () => {
  const text = [line("d-1"), "{", line("d-3", { padding: "x".repeat(3_000_000) })].join("\n");
  expect(await importInto(laptop, text)).toMatchObject({
    status: 400,
    detail: expect.stringMatching(/^Line 2 .* before it are imported/),
  });
  expect(await countStored(laptop, "d-")).toBe(1);
  expect((await laptop.api.get("/changes")).items[0]).toMatchObject({
    action: "import",
    state: "interrupted",
    done: 1,
  });
  expect(await importInto(laptop, text, "", "text/plain")).toMatchObject({ status: 400 });
  expect(await importInto(laptop, "", "?change=999999")).toMatchObject({ status: 409 });
});

test("the commands move a file of many parts, check it first, and record one change each", async () => {
  const since = ago(0);
  const many = Array.from({ length: 1500 }, (_, index) =>
    line(`m-${index}`, { padding: "x".repeat(index % 500 ? 1000 : 2_500_000) }),
  );
  await importInto(production, many.join("\n"));
  const file = join(laptop.stack.directory, "events.ndjson");
  const exported = await production.command("events", "export", "--since", since, "--file", file);
  expect(exported).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("Exported 1,500 events") });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const text = readFileSync(file, "utf8");
  expect(linesOf(text).map(({ body }) => body)).toEqual(linesOf(many.join("\n")).map(({ body }) => body));

  writeFileSync(`${file}.damaged`, text.replace("user_m-1400", "user_m-14OO").replace("user_m-1400", "user_m-14OO"));
  const [refused, preview, overwriting] = await Promise.all([
    laptop.command("events", "import", "--file", `${file}.damaged`, "--yes"),
    laptop.command("events", "import", "--file", file),
    production.command("events", "export", "--file", file),
  ]);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(/^Line 1401 /m) });
  // Each names its admin first, on standard error.
  for (const [{ stderr }, { adminUrl }] of [
    [exported, production],
    [refused, laptop],
    [preview, laptop],
  ])
    expect(stderr.split("\n")[0]).toBe(`Admin: ${adminUrl} (HOOKWELL_ADMIN_URL)`);
  expect(preview.stdout).toContain("Import 1,500 events; 0 are stored already.");
  expect(overwriting).toMatchObject({ code: 1, stderr: expect.stringContaining("exists already") });
  expect(await countStored(laptop, "m-")).toBe(0);
  const imported = await laptop.command("events", "import", "--file", file, "--yes", "--json");
  expect(JSON.parse(imported.stdout)).toMatchObject({
    state: "done",
    done: 1500,
    counts: { imported: 1500, queued: 0 },
  });
});

test("an export that cannot finish is never taken for a whole one", async () => {
  const since = ago(0);
  await importInto(
    production,
    Array.from({ length: 12 }, (_, index) => line(`big-${index}`, { padding: "x".repeat(3_000_000) })).join("\n"),
  );
  const reply = await production.request(`/api/v1/events/export?since=${since}`);
  await reply.body.cancel();
  const record = await until(async () => {
    const change = await production.api.get(`/changes/${reply.headers.get("hookwell-change")}`);
    return change.state !== "running" && change;
  });
  expect(record.state).toBe("interrupted");
  // It read no further than the receiver, which is what keeps its memory flat.
  expect(record.done).toBeLessThan(record.total);

  await production.sql`update hookwell_private.events set body = body || 'x'::bytea where key = 'big-2'`;
  const file = join(production.stack.directory, "partial.ndjson");
  const failed = await production.command("events", "export", "--since", since, "--file", file);
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringMatching(/incomplete.*does not decrypt/) });
  expect(existsSync(file)).toBe(false);
});
