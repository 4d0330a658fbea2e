import { defineTask, PermanentError } from "hookwell";
import { toden } from "hookwell/providers";
import { expect, test } from "vitest";
import { readKeyFile } from "../../apps/admin/src/operations/changes/key-file.ts";
import { plainEvent, statusUpdate } from "../harness/kyc.ts";
import { useSite } from "./site.ts";

const site = useSite();

test.each([
  ["a list", "evt_1\n007\n"],
  ["a list from Windows", "\ufeffevt_1 \r\n\r\n007"],
  ["a list with a header", "Event ID\revt_1\r007\r"],
  ["a list in quotes", '"evt_1"\n"007"\n'],
  ["commas", "event_id,handled_at\nevt_1,2026-03-01\n007,2026-03-02\n"],
  ["semicolons and decimal commas", "sep=;\r\namount;eventId\r\n1,5;evt_1\r\n2,5;007\r\n;\r\n"],
  ["tabs", "handled at\tEVENT-ID\n1 March\tevt_1\n2 March\t007\n"],
  ["quoted cells", 'note,"key"\n"two\nlines, and ""quotes""","evt_1"\nx,"=""007"""\n'],
  ["a title above the header", "Handled webhooks, March\n\nevent_id,type\nevt_1,paid\n007,paid\n"],
  ["a table with a total", "event_id,amount\nevt_1,1\n007,2\nTotal,3\n"],
  ["a Markdown block", "```csv\nevt_1\n007\n```\n"],
  ["two files joined", "event_id,type\nevt_1,paid\nevent_id,type\n007,paid\n"],
  ["psql's table", " event_id | type\n----------+------\n evt_1    | paid\n 007      | paid\n(2 rows)\n"],
  ["MariaDB's table", "+----------+\n| event_id |\n+----------+\n| evt_1    |\n| 007      |\n+----------+\n"],
  ["a column given by name", "id,Vendor Ref\n1,evt_1\n2,007\n", "vendor_ref"],
  ["a column given by number", "1,evt_1\n2,007\n", "2"],
])("the keys are read from %s", async (_, file, column = undefined) => {
  expect((await readKeyFile(file, { column })).keys).toEqual(["evt_1", "007"]);
});

test.each([
  ["evt_1,2026-03-01\nevt_2,2026-03-02\n", /2 columns.*--column.*1 "evt_1"/],
  ["id,handled_at\n1,2026-03-01\n", /2 columns.*1 "id"/],
  ["event_id,delivery_id\nevt_1,dlv_1\n", /2 columns/],
  [
    "event_id,type\n123,paid\n1.23457E+17,paid\n",
    /"1.23457E\+17" on line 3 is a number that a spreadsheet has rounded/,
  ],
  ["event_id\n123456789012345000\n123456789012346000\n", /cut to 15 digits/],
  ["event_id;type\n1,234,567;paid\n", /thousands separators/],
  ["name,event_id\nDoe, Jo,evt_1\n", /Line 2 has 3 cells/],
  ['event_id,note\nevt_1,"open\nevt_2,x\n', /never closed/],
  ["event_id\nJ\ufffdrg\n", /not UTF-8/],
  ["e\0v\0t\0", /not UTF-8.*UTF-16/],
  ["-[ RECORD 1 ]---\nevent_id | evt_1\ntype     | paid\n", /Line 1 begins a record/],
  ["event_id|evt_1\n\nevent_id|007\n", /Line 3 begins a record/],
  ["*************************** 1. row ***************************\nevent_id: evt_1\n", /line 1 does not look like/],
  ['1) "evt_1"\n2) "007"\n', /line 1 does not look like a key/],
  ["evt_1\n'00123\n", /"'00123" on line 2 does not look like a key/],
  ['"event_id"\r\n"evt_1"\r\n"#N/A"\r\n', /"#N\/A" on line 3 does not look like a key/],
  ["evt_1\n\\N\n", /line 2 does not look like a key/],
  ["evt_1\n...\n", /line 2 does not look like a key/],
  ["evt_1\nNULL\n", /line 2 stands for a missing value/],
  ["evt_1\nevt_2\u200b\n", /"evt_2\\u\{200b\}" on line 2 holds an invisible character/],
  ["1.234.567\n", /thousands separators/],
  ["12.345\n", /thousands separators/],
  ["1234.000\n", /given decimals/],
  ["820982911946154000\n", /cut to 15 digits/],
  ["event_id\n--------\nevt_1NG8Du2eZvKYlo2CUI79vX...\n", /cut short/],
  ['event_id|note\nevt_1|"Good\nevt_2|x\nevt_3|27"\nevt_4|z\n(4 rows)\n', /ends on line 4 .* other rows/],
  ['event_id\tnote\nevt_1\t"Good\nevt_2\t27"\n', /other rows/],
  ["1.23457E17\n", /rounded/],
  ["evt_1\nevent_id\nevt_2\n", /Line 1 seems to hold a key/],
  ["PK\x03\x04", /workbook/],
  ['["evt_1"]', /JSON/],
  ["event_id\n", /no keys/],
])("the file %j is refused with its cause", async (file, cause) => {
  await expect(readKeyFile(file)).rejects.toThrow(cause);
});

test("keys in the forms that vendors use need no option", async () => {
  const keys = [
    "-Zk3_xQ9LTQ4MDg2Mw==",
    "wamid.HBgLMTY1+MDM4/Nzk0MzkVAgARGBI=:delivered:+15550100",
    "projects/example.com:shop/subscriptions/a~b%c+d:2070443601311540",
    "AUTHORISATION:7914073381342284:true",
    "WH-2WR32451HC0233532-67976317FL4543714",
    "jörg@example.com/2026-03-01T10:00:00.000+01:00",
    "gid://shopify/Order/1001",
  ];
  expect((await readKeyFile(keys.join("\n"))).keys).toEqual(keys);
});

test("other work goes on while a long file is read, and no character is cut in two", async () => {
  const keys = Array.from({ length: 10_000 }, (_, index) => `事件事件_${index}`);
  const order = [];
  setImmediate(() => order.push("other work"));
  const read = await readKeyFile(keys.join("\r\n"));
  order.push("read");
  expect([order, read.keys]).toEqual([["other work", "read"], keys]);
});

test("a repeated key counts once, and the preview gives the source's own keyDays", async () => {
  const retention = { bodyDays: 1, keyDays: 2 };
  const { api } = site.open({ sources: [toden("kyc", { secrets: "old", retention })] });
  const { count, notes } = await api.preview("/events/seed", { source: "kyc", keys: Array(10_001).fill("again") });
  expect([count, notes.join()]).toEqual([1, expect.stringContaining("kept for 2 days")]);
});

test("after seeding from an export, resends are duplicates", async () => {
  const { api, deliver } = site.open({ sources: [toden("kyc", { secrets: "old" })] });
  const file = "event_id,handled_at\nevt_1,2026-03-01\nevt_2,2026-03-02\n";
  const { id, count, notes } = await api.preview("/events/seed", { source: "kyc", file });
  expect([count, notes.join()]).toEqual([2, expect.stringContaining('column "event_id"')]);
  await api.change("/events/seed", { preview: id });
  const resends = ["evt_1", "evt_2", "event_id"].map((key) => plainEvent("paid", key));
  expect(await deliver(...resends)).toEqual(["duplicate", "duplicate", "accepted"]);
  const { events } = await api.get("/overview");
  expect([events.received.count, events.seeded.count]).toEqual([3, 2]);
});

test("seeding for a tenant that has no secret says so", async () => {
  const tenants = { secrets: (tenant) => (tenant === "acme" ? "s" : undefined) };
  const { api } = site.open({ sources: [toden("own", { tenants })] });
  const notesFor = async (tenant) => (await api.change("/events/seed", { source: "own", tenant, keys: ["a"] })).notes;
  expect((await notesFor("acmee"))[0]).toContain('does not know "acmee"');
  expect((await notesFor("acme")).join()).not.toContain("does not know");
});

test("an unusual key is seeded unchecked from a file, and as it is from a program's list", async () => {
  const { api, deliver } = site.open({ sources: [toden("odd", { secrets: "old" })] });
  const file = 'order #1\n"a,b"\n1.00\n';
  expect((await api.call("/events/seed", { source: "odd", file })).body.detail).toContain("--unchecked");
  await api.change("/events/seed", { source: "odd", file, unchecked: true });
  await api.change("/events/seed", { source: "odd", keys: ["{order 2}"] });
  const resends = ["order #1", "a,b", "1.00", "{order 2}"].map((key) => plainEvent("paid", key));
  expect(await deliver(...resends)).toEqual(Array(4).fill("duplicate"));
});

const seed = (api, source, keys) => api.change("/events/seed", { source, keys });

/** A handler's runs, as `<key> <state>`. */
async function runsOf(handler) {
  const rows = await site.sql`
    select e.key || ' ' || r.state as run from hookwell.runs r join hookwell.events e on e.id = r.event_id
    where handler = ${handler} order by e.key, r.id`;
  return rows.map(({ run }) => run);
}
const expectRuns = (handler, runs) => expect.poll(() => runsOf(handler)).toEqual(runs);

test("seeding cancels an event's dead, retrying and running runs and its tasks, and leaves other events", async () => {
  const source = toden("arrived", { secrets: "old" });
  const task = defineTask({ name: "later", run() {} });
  let release;
  const held = new Promise((resolve) => (release = resolve));
  async function run({ event, enqueue }) {
    if (event.key === "task") return enqueue(task, null, { delayMs: 3_600_000 });
    if (event.key === "running") await held;
    throw event.key === "retrying" || event.key === "running" ? new Error("Down") : new PermanentError("Wrong");
  }
  const bill = source.onEvery("*", { name: "bill", retry: { delayMs: 3_600_000 }, run });
  const { api, deliver, startWorker } = site.open({ sources: [source], handlers: [bill, task] });
  await startWorker();
  const keys = ["dead", "retrying", "running", "task"];
  await deliver(...[...keys, "unseeded"].map((key) => plainEvent("paid", key)));
  await expectRuns("bill", ["dead dead", "retrying pending", "running running", "task done", "unseeded dead"]);
  await expect.poll(async () => (await api.event("retrying")).runs[0]).toMatchObject({ state: "pending", attempts: 1 });

  const preview = await api.preview("/events/seed", { source: "arrived", keys });
  expect(preview).toMatchObject({ count: 4, summary: expect.stringContaining("Cancel 4 runs") });
  const change = await api.change("/events/seed", { preview: preview.id });
  release();
  expect([change.done, change.counts]).toEqual([4, { seeded: 0, known: 4, cancelled: 4, running: 1 }]);
  await expectRuns("bill", ["dead cancelled", "retrying cancelled", "running cancelled", "task done", "unseeded dead"]);
  await expectRuns("later", ["task cancelled"]);
});

test("confirming covers an event that has arrived since, and reports the runs that it could not stop", async () => {
  const source = toden("meanwhile", { secrets: "old" });
  const run = ({ event }) => (event.key === "replayed" ? Promise.reject(new PermanentError("Wrong")) : undefined);
  const { api, deliver, startWorker } = site.open({
    sources: [source],
    handlers: [source.onEvery("*", { name: "ship", run })],
  });
  await startWorker();
  await api.change("/handlers/pause", { handler: "ship" });
  await deliver(plainEvent("paid", "finished"), plainEvent("paid", "replayed"));
  await expectRuns("ship", ["finished pending", "replayed pending"]);
  const preview = await api.preview("/events/seed", { source: "meanwhile", keys: ["finished", "replayed", "late"] });
  expect(preview.counts).toEqual({ seeded: 1, known: 2, cancelled: 2 });

  await api.change("/handlers/resume", { handler: "ship" });
  await expectRuns("ship", ["finished done", "replayed dead"]);
  await api.change("/handlers/pause", { handler: "ship" });
  await api.change("/replay", { handler: "ship", state: "dead" });
  await deliver(plainEvent("paid", "late"));
  await expectRuns("ship", ["finished done", "late pending", "replayed pending"]);
  const { counts, summary } = await api.change("/events/seed", { preview: preview.id });
  expect(counts).toEqual({ seeded: 0, known: 3, cancelled: 1, staying: 1, skipped: 1 });
  expect(summary).toMatch(/1 run stays: .* Skipped 1 that had changed since the preview\.$/);
  await expectRuns("ship", ["finished done", "late cancelled", "replayed pending"]);
});

const update = (key, entity, second) => statusUpdate(entity, key, `2026-01-01T10:00:0${second}Z`, { id: key });

test("a seeded event that awaits dispatch runs nothing, but sets its entity and starts its timer", async () => {
  const source = toden("early", { secrets: "old" });
  const calls = [];
  const run = ({ event }) => void calls.push(event.key);
  const handlers = [
    source.onEvery("*", { name: "early-every", run }),
    source.onLatest("verification", { name: "early-latest", run }),
    source.onStuck("verification", { name: "early-timer", statuses: ["seeded"], afterMs: 86_400_000, run }),
  ];
  const { api, deliver, startWorker } = site.open({ sources: [source], handlers });
  await deliver(statusUpdate("v1", "seeded", new Date().toISOString(), { id: "seeded" }));
  const preview = await api.preview("/events/seed", { source: "early", keys: ["seeded"] });
  expect([preview.count, preview.counts]).toEqual([1, { seeded: 0, known: 1, awaitingDispatch: 1 }]);
  expect((await api.change("/events/seed", { preview: preview.id })).counts).toEqual(preview.counts);

  await startWorker();
  await expectRuns("early-latest", ["seeded cancelled"]);
  await deliver(update("older", "v1", 1));
  await expectRuns("early-every", ["older done", "seeded cancelled"]);
  expect(calls).toEqual(["older"]);
  expect((await seed(api, "early", ["seeded"])).counts).toEqual({ seeded: 0, known: 1, staying: 1 });
  await expectRuns("early-timer", ["seeded scheduled"]);
});

test("onLatest still gets a newer event, a conflict, and a state that replaces one which it has written", async () => {
  const source = toden("states", { secrets: "old" });
  const written = {};
  const run = ({ entity }) => void Object.assign(written, { [entity.id]: entity.status });
  const { api, deliver, dispatched, startWorker } = site.open({
    sources: [source],
    handlers: [source.onLatest("verification", { name: "sync", run })],
  });
  await startWorker();
  await deliver(update("a1", "written", 1));
  await expectRuns("sync", ["a1 done"]);
  await api.change("/handlers/pause", { handler: "sync" });
  await deliver(update("a2", "written", 2), update("b1", "newer", 1), update("b2", "newer", 2));
  await deliver(update("c1", "handled", 1), update("c2", "handled", 2), update("d1", "tie", 1), update("d2", "tie", 1));
  await dispatched();

  const { counts } = await seed(api, "states", ["a2", "b1", "c2", "d1", "d2"]);
  expect(counts.staying).toBe(2);
  await api.change("/handlers/resume", { handler: "sync" });
  await expect
    .poll(async () => Object.keys(await site.runStates("sync")))
    .not.toContainEqual(expect.stringMatching(/pending|running/));
  expect(written).toEqual({ written: "a2", newer: "b2", tie: expect.any(String) });
});

test("where tenants share keys, seeding for one leaves the others' events, and seeding for none covers all", async () => {
  const source = toden("shared", { secrets: "old", tenants: { from: ({ payload }) => payload.data.tenant } });
  const { api, deliver, dispatched, startWorker } = site.open({
    sources: [source],
    handlers: [source.onEvery("*", { name: "share", run() {} })],
  });
  await startWorker();
  await api.change("/handlers/pause", { handler: "share" });
  const event = (tenant, key) => plainEvent("paid", key, { tenant });
  await deliver(event("acme", "both"), event("beta", "both"), event("acme", "first"));
  await dispatched();

  const preview = await api.preview("/events/seed", { source: "shared", tenant: "beta", keys: ["both", "first"] });
  expect(preview.counts).toEqual({ seeded: 1, known: 1, cancelled: 1 });
  expect((await api.change("/events/seed", { preview: preview.id })).counts).toEqual(preview.counts);
  expect(await deliver(event("beta", "first"))).toEqual(["duplicate"]);
  await expectRuns("share", ["both pending", "both cancelled", "first pending"]);

  await deliver(event("gamma", "both"));
  await dispatched();
  expect((await seed(api, "shared", ["both"])).counts).toEqual({ seeded: 0, known: 1, cancelled: 2 });
});
