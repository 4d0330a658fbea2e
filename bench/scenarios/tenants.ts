import { Redis } from "ioredis";
import { until } from "../../tests/harness/rig/index.ts";
import { drainer } from "../harness/drain.ts";
import { type Ours, openOurs } from "../harness/ours.ts";
import { probe } from "../harness/probe.ts";
import {
  atLeast,
  type Bench,
  memoryUnder,
  noneFailed,
  type Scenario,
  timeUnder,
  type Verdict,
  whole,
} from "../harness/scenario.ts";
import { count } from "../harness/site.ts";
import { type Figure, type Sample, takeTurns, toFigure } from "../harness/turns.ts";
import { load } from "../harness/wrk.ts";
import { FULL_LOAD, underLoad } from "./accept.ts";

const ACTIVE_TENANTS = 10_000;
const ALL_TENANTS = 100_000;
const WAITING_RUNS = 100_000;

const sized = (bench: Bench, size: number) => Math.ceil(size / bench.shrink);

/** Goes on to send until every one of many more tenants has had a delivery. */
async function measureReplies(bench: Bench): Promise<[Figure, Figure, Figure]> {
  const [active, all] = [sized(bench, ACTIVE_TENANTS), sized(bench, ALL_TENANTS)];
  const ours = await openOurs(bench, [], "redis", active);
  const [ingest, plain] = await Promise.all([ours.ingest(), (await openOurs(bench)).ingest()]);
  const figures = await takeTurns(bench, [
    underLoad(bench, `Replies, ${whole(active)} tenants`, ingest),
    underLoad(bench, "Replies, no tenants", plain),
  ]);
  await plain.program.stop();

  const samples: Sample[] = [];
  while ((await count(ours.sql`select count(distinct tenant) from hookwell_private.events`)) < all) {
    if (samples.length === 30) throw new Error("Some tenants never had a delivery stored.");
    samples.push(await load(bench.rig, { ...ingest, tenants: all }, { connections: FULL_LOAD, seconds: 5 }));
  }
  const grown = toFigure(`Replies, growing to ${whole(all)} tenants`, ingest.program, samples);
  await ingest.program.stop();
  return [...figures, grown];
}

/** Of the worker, which is the only process that is running. */
async function countResources({ sql, redis }: Ours): Promise<string> {
  const client = new Redis(String(redis?.url));
  const [queues, clients] = await Promise.all([client.keys("*:meta"), client.client("LIST")]).finally(() =>
    client.quit(),
  );
  const connections = await count(sql`
    select count(*) from pg_stat_activity
    where datname = current_database() and application_name like 'hookwell-%' and application_name <> 'hookwell-fill'`);
  return `${queues.length} queues, ${String(clients).trim().split("\n").length} Redis and ${connections} Postgres connections`;
}

async function measureDraining(bench: Bench): Promise<{ figures: [Figure, Figure]; resources: Verdict }> {
  const active = sized(bench, ACTIVE_TENANTS);
  const [ours, plain] = [await openOurs(bench, ["write"], "redis", active), await openOurs(bench, ["write"])];
  const contestants = [
    await drainer(`Draining with a handler that writes, ${whole(active)} tenants`, ours),
    await drainer("Draining with a handler that writes, no tenants", plain),
  ] as const;
  const figures = await takeTurns(bench, contestants);
  const [found, target] = await Promise.all([countResources(ours), countResources(plain)]);
  await Promise.all(contestants.map(({ program }) => program.stop()));
  return { figures, resources: { measure: "With tenants, against none", found, target, met: found === target } };
}

async function measureLatency(bench: Bench): Promise<Figure> {
  const runs = sized(bench, WAITING_RUNS);
  const ours = await openOurs(bench, ["slow-probe"], "redis", 1);
  const [ingest, worker] = await Promise.all([ours.ingest(), ours.worker()]);
  // More than that, because the handler is at work meanwhile.
  const events = runs + 10_000;
  await ours.fill(events);
  const countRuns = (state: string) => count(ours.sql`select count(*) from hookwell.runs where state like ${state}`);
  if (!(await until(async () => (await countRuns("%")) === events, { deadlineMs: 120_000, everyMs: 500 }))) {
    throw new Error("The runs were never made.");
  }
  const sample = await probe(ingest, worker, bench.seconds, "another");
  const waiting = await countRuns("pending");
  return toFigure(`Reply to handler start, beside a tenant with ${whole(waiting)} runs waiting`, worker, [sample]);
}

export const tenants: Scenario = async (bench) => {
  // Shorter than in other scenarios, because this one has four contestants and two more measurements.
  const brief = { ...bench, seconds: Math.min(bench.seconds, 3), warmUp: Math.min(bench.warmUp, 5) };
  const [replies, plainReplies, grown] = await measureReplies(brief);
  const { figures, resources } = await measureDraining(brief);
  const [draining, plainDraining] = figures;
  const latency = await measureLatency(brief);
  return {
    title: "Tenants, each with its own secret",
    figures: [replies, plainReplies, grown, draining, plainDraining, latency],
    verdicts: [
      atLeast("Replies a second with active tenants, against none", replies.rate / plainReplies.rate, 0.8),
      noneFailed("Tenants' deliveries that got no 200", replies.failed + grown.failed),
      atLeast("Draining with active tenants, against none", draining.rate / plainDraining.rate, 0.8),
      timeUnder("Another tenant's latency (p99) beside a backlog", latency.p99, 1000),
      memoryUnder(`Memory of ingest after ${whole(sized(bench, ALL_TENANTS))} tenants`, grown.megabytes, 300),
      resources,
    ],
  };
};
