import { fileURLToPath } from "node:url";
import { migrateAll } from "@hookwell/local";
import { serveMock, until } from "../../tests/harness/rig/index.ts";
import { atMost, type Scenario, whole } from "../harness/scenario.ts";
import { count, openSite } from "../harness/site.ts";
import { peakMegabytes, toFigure } from "../harness/turns.ts";

const CONFIG = fileURLToPath(new URL("../catch-up/hookwell.config.ts", import.meta.url));
const EVENTS = 100_000;
const PAGE_SIZE = 100;
const FILLER = "x".repeat(2000);

/** Made as it is asked for, in Stripe's shape. */
function pageAt(start: number, total: number, created: number): string {
  const data = Array.from({ length: Math.min(PAGE_SIZE, total - start) }, (_, index) => ({
    id: `evt_${start + index}`,
    type: "invoice.paid",
    created,
    data: { object: { object: "invoice", id: `in_${start + index}`, status: "paid", description: FILLER } },
  }));
  return JSON.stringify({ data, has_more: start + PAGE_SIZE < total });
}

/** One worker's first pass after an outage in which every event was missed. It also dispatches what it stores. */
export const catchUp: Scenario = async (bench) => {
  const total = Math.ceil(EVENTS / bench.shrink);
  const { sql, databaseUrl, env } = await openSite(bench, "redis", []);
  await migrateAll(databaseUrl, "redis");
  await sql`
    insert into hookwell_private.catch_ups (source, every_ms, switched_on_at, covered_until)
    values ('billing', 900000, now() - interval '1 day', now() - interval '1 day')`;

  const created = Math.floor(Date.now() / 1000) - 3600;
  let halfwayMegabytes: number | undefined;
  const apiUrl = await serveMock(bench.rig, ({ url = "" }, outgoing) => {
    const start = Number(/starting_after=evt_(\d+)/.exec(url)?.[1] ?? -1) + 1;
    if (start >= total / 2) halfwayMegabytes ??= peakMegabytes(program);
    outgoing.end(pageAt(start, total, created));
  });
  const { program, ready } = bench.rig.hookwell("worker", { config: CONFIG, env: { ...env, BENCH_API_URL: apiUrl } });
  await ready;
  const startedAt = performance.now();
  const hasEnded = () => count(sql`select count(last_pass_at) from hookwell_private.catch_ups`);
  await until(hasEnded, { deadlineMs: 600_000, everyMs: 100 });
  const rate = total / ((performance.now() - startedAt) / 1000);
  const stored = await count(sql`select count(*) from hookwell_private.events where origin = 'catch_up'`);
  if (stored !== total) throw new Error(`${stored} of ${total} listed events are stored.`);

  const figure = toFigure("Hookwell", program, [{ rate }]);
  const measure = `Peak memory of the worker after ${whole(total)} events, against halfway`;
  return {
    title: `Events of 2 KB recovered a second, from a list of ${whole(total)}`,
    figures: [figure],
    verdicts: [atMost(measure, figure.megabytes / (halfwayMegabytes ?? Number.NaN), 1.2)],
  };
};
