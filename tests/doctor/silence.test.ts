// Days of real deliveries, sent while the test sets ingest's clock to the past.
import { toden } from "hookwell/providers";
import { signDelivery } from "hookwell/testing";
import { afterEach, expect, test, vi } from "vitest";
import { plainEvent } from "../harness/kyc.ts";
import { useSite } from "../repairs/site.ts";

const site = useSite();
afterEach(() => vi.useRealTimers());

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/** The ages of deliveries that come every five minutes. */
const busy = (fromAgeMs, untilAgeMs) =>
  Array.from({ length: (fromAgeMs - untilAgeMs) / 300_000 + 1 }, (_, n) => fromAgeMs - n * 300_000);

async function afterTraffic(name, ages) {
  // Ingest counts a delivery that its filter skips as authentic too, and needs no commit for it.
  const source = toden(name, { secrets: "s", filter: ({ type }) => type !== "ping" });
  const app = site.open({ sources: [source] });
  await app.deliver({ ...plainEvent("ping", "start"), secrets: "wrong" });
  const nowMs = Date.now();
  vi.useFakeTimers({ toFake: ["Date"] });
  for (const [n, ageMs] of ages.entries()) {
    vi.setSystemTime(nowMs - ageMs);
    const { path, ...init } = signDelivery(source, plainEvent(n % 100 === 0 ? "paid" : "ping", `${n}`));
    expect((await app.fetch(new Request(`http://localhost${path}`, init))).status).toBe(200);
  }
  vi.useRealTimers();
  const counted = () => site.sql`
    select sum(accepted + skipped)::int from hookwell_private.delivery_counts where source = ${name}`;
  await expect.poll(counted).toEqual([{ sum: ages.length }]);
  const quiet = (findings) => findings.filter(({ check, about }) => check === "sources" && about === name);
  const found = quiet(await app.api.get("/doctor"));
  expect(quiet((await app.api.get("/overview")).attention)).toEqual(found);
  return found;
}

test("the quiet days between a test delivery and going live excuse no later silence", async () => {
  expect(await afterTraffic("live", [24 * DAY, ...busy(20 * DAY, 5 * DAY)])).toMatchObject([
    { level: "warning", code: "source_quiet", detail: "live has had no authentic delivery for 5 days." },
  ]);
});

test("three busy days make six silent hours a warning", async () => {
  expect(await afterTraffic("young", busy(3 * DAY + 6 * HOUR, 6 * HOUR))).toMatchObject([{ code: "source_quiet" }]);
});

test("a source that sleeps every night may sleep tonight", async () => {
  const days = [4, 3, 2, 1, 0].flatMap((day) => busy(day * DAY + 20 * HOUR, day * DAY + 12 * HOUR));
  expect(await afterTraffic("office", days)).toEqual([]);
});
