import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { remaining } from "../erasure/shop.ts";
import { crawlConsole, tracesInDump } from "../erasure/traces.ts";
import { fixture } from "../harness/fixture.ts";
import { apiOf } from "../harness/operator.ts";
import { createStack, until } from "../harness/stack.ts";
import { mail, orders } from "./erasure.config.ts";
import { buildRelease, FORMATS, hasRelease } from "./release.ts";

/** The release erases the first, and this version the second. */
const [EARLIER, LATER] = ["eve.marker@example.com", "zoe.marker@example.com"];
const at = (minute) => `2026-01-01T10:0${minute}:00Z`;

const email = (to, type, minute, id = to.slice(0, 3).toLowerCase()) => [
  mail,
  { id: `${id}-${type}`, payload: { type: `email.${type}`, created_at: at(minute), data: { email_id: id, to: [to] } } },
];
const item = (who) => ({ id: `${who}/1`, who, order: who, at: at(5) });

test.runIf(hasRelease).each(FORMATS)(
  "what format %i stored, or erased in part, leaves nothing",
  { timeout: 300_000 },
  async (format) => {
    const release = buildRelease(format);
    const stack = await createStack({
      config: fixture("upgrade/erasure"),
      env: format > 1 ? { BATCHES: "on" } : {},
      migrated: false,
    });
    const { sql } = stack;
    const traces = (address) => tracesInDump(stack, [address, hash("sha256", address)]);
    expect((await stack.run(["migrate"], release)).code).toBe(0);
    const wrongIngest = await stack.ingest([], release);
    for (const who of [EARLIER, LATER]) {
      const refused = { payload: { id: `refused-${who[0]}`, who }, headers: { "x-visitor": who }, secrets: "new" };
      expect((await wrongIngest.deliver(orders, refused)).status).toBe(401);
    }
    await until(async () => (await sql`select from hookwell_private.rejections`).length === 2);
    await wrongIngest.kill("SIGTERM");

    const env = { SHOP_SECRET: "new" };
    const old = await Promise.all(["ingest", "worker", "admin"].map((role) => stack[role]([], { ...release, ...env })));
    const oldApi = apiOf(old[2]);
    await oldApi.change("/rejections/retry", { source: "orders" });
    const everyone = Array.from({ length: 100 }, (_, n) => ({ 60: EARLIER, 90: LATER })[n] ?? `person${n}@example.com`);
    const deliveries = [
      [orders, { payload: { batch: everyone.map(item) }, secrets: "new" }],
      ...[EARLIER, LATER].flatMap((to) => [email(to, "sent", 1), email(to, "bounced", 3)]),
      email("Zoe.Marker@Example.com", "sent", 1, "pruned"),
    ];
    for (const delivery of deliveries) expect((await old[0].deliver(...delivery)).status).toBe(200);
    await stack.drained();
    await sql`update hookwell_private.events set body = null, headers = null where key = 'pruned-sent'`;
    for (const who of [EARLIER, LATER])
      await oldApi.change("/cancel", { handler: "insert", key: `${who}/1`, subject: who });
    const receipt = await oldApi.change("/erase", { subject: EARLIER });
    expect((await traces(EARLIER)).length).toBeGreaterThan(3);
    // Format 1 stores no previews.
    const { id: preview } = await oldApi.preview("/erase", { subject: "person1@example.com" });
    await Promise.all(old.map((one) => one.kill("SIGTERM")));

    expect((await stack.run(["migrate"])).code).toBe(0);
    expect(await traces(EARLIER)).toEqual([]);
    const [ingest, , admin] = await Promise.all(["ingest", "worker", "admin"].map((role) => stack[role]([], env)));
    const api = apiOf(admin);
    expect((await api.preview("/erase", { subject: EARLIER })).notes.join()).toContain(`See change ${receipt.id} `);
    expect(remaining(await api.change("/erase", { subject: EARLIER }))).toEqual([]);
    expect(remaining(await api.change("/erase", { subject: LATER }))).toEqual([]);
    if (format > 1) {
      const confirmed = await api.change("/erase", { preview, subject: "person1@example.com" });
      expect(confirmed.counts).toMatchObject({ events: 1 });
    }
    for (const delivery of deliveries)
      expect((await ingest.deliver(...delivery)).body).toEqual({ status: "duplicate" });
    expect([await traces(EARLIER), await traces(LATER)]).toEqual([[], []]);
    expect((await crawlConsole(admin.request, [EARLIER, LATER])).showing).toEqual([]);

    for (const who of [EARLIER, LATER]) {
      await ingest.deliver(orders, { payload: { ...item(who), id: `late-${who[0]}`, at: at(1) }, secrets: "new" });
      await stack.drained();
      expect((await api.event(`late-${who[0]}`)).ordering).toBe("stale");
    }
    expect((await api.event("person2@example.com/1")).body.raw).toContain("person2@example.com");
  },
);
