import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { migrateAll } from "@hookwell/local";
import { type Program, serveMock, until } from "../../tests/harness/rig/index.ts";
import { makeChange } from "../harness/changes.ts";
import { atLeast, atMost, type Bench, type Scenario, whole } from "../harness/scenario.ts";
import { count, openSite } from "../harness/site.ts";
import { type Figure, peakMegabytes, toFigure } from "../harness/turns.ts";

const CONFIG = fileURLToPath(new URL("../catch-up/hookwell.config.ts", import.meta.url));
const EVENTS = 100_000;
const PAGE_SIZE = 100;
const FILLER = "x".repeat(2000);

const invoiceOf = (number: number) => ({ object: "invoice", id: `in_${number}`, status: "paid", description: FILLER });

/** Serves a list in Stripe's shape, whose items are made as they are asked for. It notes the reader's memory halfway. */
async function serveList({ rig }: Bench, total: number, itemOf: (number: number) => object, reader: () => Program) {
  let halfwayMegabytes: number | undefined;
  const apiUrl = await serveMock(rig, ({ url = "" }, outgoing) => {
    const start = Number(/starting_after=[a-z]+_(\d+)/.exec(url)?.[1] ?? -1) + 1;
    if (start >= total / 2) halfwayMegabytes ??= peakMegabytes(reader());
    const data = Array.from({ length: Math.min(PAGE_SIZE, total - start) }, (_, index) => itemOf(start + index));
    outgoing.end(JSON.stringify({ data, has_more: start + PAGE_SIZE < total }));
  });
  const growthOf = (process: string, { megabytes }: Figure) =>
    atMost(
      `Peak memory of ${process} after ${whole(total)}, against halfway`,
      megabytes / (halfwayMegabytes ?? Number.NaN),
      1.2,
    );
  return { apiUrl, growthOf };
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
  const eventOf = (number: number) => ({
    id: `evt_${number}`,
    type: "invoice.paid",
    created,
    data: { object: invoiceOf(number) },
  });
  const { apiUrl, growthOf } = await serveList(bench, total, eventOf, () => program);
  const { program, ready } = bench.rig.hookwell("worker", { config: CONFIG, env: { ...env, BENCH_API_URL: apiUrl } });
  await ready;
  const startedAt = performance.now();
  const hasEnded = () => count(sql`select count(last_pass_at) from hookwell_private.catch_ups`);
  await until(hasEnded, { deadlineMs: 600_000, everyMs: 100 });
  const rate = total / ((performance.now() - startedAt) / 1000);
  const stored = await count(sql`select count(*) from hookwell_private.events where origin = 'catch_up'`);
  if (stored !== total) throw new Error(`${stored} of ${total} listed events are stored.`);

  const figure = toFigure("Hookwell", program, [{ rate }]);
  return {
    title: `Events of 2 KB recovered a second, from a list of ${whole(total)}`,
    figures: [figure],
    verdicts: [growthOf("the worker", figure)],
  };
};

/** The same objects through a backfill, which admin makes. Run `catch-up` before it for the comparison. */
export const backfill: Scenario = async (bench) => {
  const total = Math.ceil(EVENTS / bench.shrink);
  const { sql, databaseUrl, env } = await openSite(bench, "redis", []);
  await migrateAll(databaseUrl, "redis");
  const { apiUrl, growthOf } = await serveList(bench, total, invoiceOf, () => program);
  const token = randomUUID();
  const settings = { ...env, BENCH_API_URL: apiUrl, HOOKWELL_ADMIN_TOKEN: token };
  const { program, ready } = bench.rig.hookwell("admin", { config: CONFIG, env: settings });
  const { url } = await ready;
  const startedAt = performance.now();
  await makeChange(url, token, "/backfill", { source: "billing", kind: "invoice" });
  const rate = total / ((performance.now() - startedAt) / 1000);
  const stored = await count(sql`select count(*) from hookwell.entities`);
  if (stored !== total) throw new Error(`${stored} of ${total} listed objects are stored.`);

  const figure = toFigure("Hookwell", program, [{ rate }]);
  const catchUpRate = bench.results.get("catch-up")?.figures[0]?.rate;
  return {
    title: `Objects of 2 KB backfilled a second, from a list of ${whole(total)}`,
    figures: [figure],
    verdicts: [
      ...(catchUpRate ? [atLeast("Backfill, against catch-up", rate / catchUpRate, 0.6)] : []),
      growthOf("admin", figure),
    ],
  };
};
