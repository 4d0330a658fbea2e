import { Agent } from "node:http";
import { migrateAll } from "@hookwell/local";
import { CLI, post, sleep } from "../../tests/harness/rig/index.ts";
import { buildRelease } from "../../tests/upgrade/release.ts";
import { nextEvent, sign } from "../harness/events.ts";
import { atMost, type Bench, noneFailed, type Scenario, whole } from "../harness/scenario.ts";
import { count } from "../harness/site.ts";
import { openStore } from "../harness/store.ts";
import { type Figure, percentile, type Sample, toFigure } from "../harness/turns.ts";

/** Ten deliveries at this interval are 200 a second. */
const BURST_MS = 50;

/** Runs `work` under steady traffic to the ingest at `url`. The rate is that of `events` over the whole of the work. */
async function underTraffic(url: string, events: number, work: () => Promise<unknown>): Promise<Sample> {
  const agent = new Agent({ keepAlive: true });
  const replies: Promise<{ ms: number; status: number }>[] = [];
  const deliver = async () => {
    const sentAt = performance.now();
    const { status } = await post(agent, url, sign(nextEvent()));
    return { ms: performance.now() - sentAt, status };
  };
  const startedAt = performance.now();
  let seconds = 0;
  const working = work().finally(() => (seconds = (performance.now() - startedAt) / 1000));
  working.catch(() => {});
  for (; seconds === 0; await sleep(BURST_MS)) replies.push(...Array.from({ length: 10 }, deliver));
  await working;
  const all = await Promise.all(replies);
  agent.destroy();
  const times = all.map(({ ms }) => ms);
  const failed = all.filter(({ status }) => status !== 200).length;
  return { rate: events / seconds, p50: percentile(times, 0.5), p99: percentile(times, 0.99), failed };
}

export const upgrade: Scenario = async (bench) => {
  const events = Math.ceil(1_000_000 / bench.shrink);
  const release = buildRelease(2);
  const store = await openStore(bench);
  const { sql } = store;
  await store.migrate(release.cli);
  await store.fill(events, events / 4);
  const [oldIngest, oldWorker] = await Promise.all([store.start("ingest", release), store.start("worker", release)]);
  await store.drained();
  await oldWorker.program.stop();
  await sql`vacuum analyze`;
  await sql`checkpoint`;

  const figures: Figure[] = [];
  const add = (name: string, { program }: typeof oldIngest, sample: Sample) =>
    figures.push(toFigure(`${name}, ${whole(events / (sample.rate ?? 0))} s`, program, [sample]));
  add("migrate", oldIngest, await underTraffic(oldIngest.url, events, () => store.migrate(CLI)));
  const ingest = await store.start("ingest");
  await oldIngest.program.stop();
  const steps = { Converting: {}, "A deploy that gives every entity a scope": { BENCH_SCOPE: "on" } };
  for (const [name, env] of Object.entries(steps)) {
    const worker = await store.start("worker", { env });
    add(name, worker, await underTraffic(ingest.url, events, store.reindexed));
    await store.drained();
    await worker.program.stop();
  }
  const unmatched = await count(
    sql`select abs((select count(*) from effects) - (select count(*) from hookwell_private.events)) as count`,
  );
  return {
    title: `Upgrading ${whole(events)} stored events, with 200 deliveries a second (p50 and p99 are their replies)`,
    figures,
    verdicts: [
      noneFailed(
        "Deliveries that got no 200 during an upgrade",
        figures.reduce((sum, { failed }) => sum + failed, 0),
      ),
      noneFailed("Effects more or fewer than events after it", unmatched),
    ],
  };
};

/** Reindexes and then erases one entity that has all of the events. */
async function withHistory(bench: Bench, events: number) {
  const store = await openStore(bench);
  await migrateAll(store.databaseUrl, "redis");
  await store.fill(events, 1);
  const first = await store.start("worker");
  await store.drained();
  await first.program.stop();
  const env = { BENCH_SCOPE: "on" };
  const admin = await store.startAdmin(env);
  const rateOf = async (work: () => Promise<unknown>) => {
    const startedAt = performance.now();
    await work();
    return { rate: (events * 1000) / (performance.now() - startedAt) };
  };

  const worker = await store.start("worker", { env });
  const reindexing = toFigure(`Reindexing an entity with ${whole(events)} events`, worker.program, [
    await rateOf(store.reindexed),
  ]);
  const erased = await rateOf(() => admin.erase({ subject: "user_ver_old_0" }, events));
  const erasing = toFigure(`Erasing ${whole(events)} events`, admin.program, [erased]);
  await Promise.all([worker.program.stop(), admin.program.stop()]);
  return { reindexing, erasing };
}

export const longHistory: Scenario = async (bench) => {
  const short = await withHistory(bench, Math.ceil(5000 / bench.shrink));
  const long = await withHistory(bench, Math.ceil(50_000 / bench.shrink));
  return {
    title: "One entity with a long history",
    figures: [short.reindexing, long.reindexing, short.erasing, long.erasing],
    verdicts: [
      atMost("Time to reindex an event, with ten times the history", short.reindexing.rate / long.reindexing.rate, 1.5),
      atMost("Time to erase an event, with ten times the history", short.erasing.rate / long.erasing.rate, 1.5),
    ],
  };
};
