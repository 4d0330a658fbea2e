import { toden } from "hookwell/providers";
import { expect, test } from "vitest";
import { readKeyFile } from "../../apps/admin/src/operations/changes/key-file.ts";
import { plainEvent } from "../harness/kyc.ts";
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
  ["a column given by name", "id,Vendor Ref\n1,evt_1\n2,007\n", "vendor_ref"],
  ["a column given by number", "1,evt_1\n2,007\n", "2"],
])("the keys are read from %s", async (_, file, column = undefined) => {
  expect((await readKeyFile(file, column)).keys).toEqual(["evt_1", "007"]);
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
  ["e\0v\0t\0", /not UTF-8/],
  ["PK\x03\x04", /workbook/],
  ['["evt_1"]', /JSON/],
  ["event_id\n", /no keys/],
])("the file %j is refused with its cause", async (file, cause) => {
  await expect(readKeyFile(file)).rejects.toThrow(cause);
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
