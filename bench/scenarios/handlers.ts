import { until } from "../../tests/harness/rig/index.ts";
import { drainer, type Pipeline, timeDrain } from "../harness/drain.ts";
import { openGraphile, openPgBoss } from "../harness/job-queues.ts";
import { openOurs } from "../harness/ours.ts";
import { openPlain } from "../harness/rivals.ts";
import { atLeast, type Bench, type Scenario, whole } from "../harness/scenario.ts";
import { openSite } from "../harness/site.ts";
import { percentile, takeTurns, toFigure } from "../harness/turns.ts";
import type { HandlerName } from "../settings.ts";

/** A backlog of runs instead of events, which is what a job queue starts from. The handler is paused while it is made. */
async function dispatched(bench: Bench, handler: HandlerName): Promise<Pipeline> {
  const ours = await openOurs(bench, [handler]);
  const { sql } = ours;
  const worker = await ours.worker();
  return {
    ...ours,
    worker: async () => worker,
    async fill(events) {
      await sql`update hookwell_private.handlers set paused = true`;
      worker.signalGroup("SIGCONT");
      await ours.fill(events);
      await until(async () => (await sql`select from hookwell_private.inbox limit 1`).length === 0);
      worker.signalGroup("SIGSTOP");
      // As for the job queues.
      await sql`vacuum analyze hookwell_private.runs`;
      await sql`update hookwell_private.handlers set paused = false`;
      await ours.wake(handler);
    },
  };
}

export const drainHandler: Scenario = async (bench) => {
  const app = await openSite({ ...bench, postgres: await bench.startPostgres("app") }, "postgres", []);
  const figures = await takeTurns(bench, [
    await drainer("Hookwell", await openOurs(bench, ["write"])),
    await drainer("Hookwell, into a second Postgres", await openOurs(bench, ["write-elsewhere"], "redis", 0, { app })),
    await drainer("Hookwell, already dispatched", await dispatched(bench, "write")),
    await drainer("Plain worker", await openPlain(bench, ["write"])),
    await drainer("Graphile Worker", await openGraphile(bench, { batching: false })),
    await drainer("Graphile Worker, batching on", await openGraphile(bench, { batching: true })),
  ]);
  const [ours, elsewhere, , plain, graphile] = figures;
  return {
    title: "Events drained a second, one write for each",
    figures,
    verdicts: [
      atLeast("A handler that writes, with dispatch, against the plain worker", ours.rate / plain.rate, 2),
      atLeast("The same, against default Graphile Worker", ours.rate / graphile.rate, 1.5),
      atLeast("The same into a second Postgres, against the same database", elsewhere.rate / ours.rate, 0.75),
    ],
  };
};

const ROUND_TRIP_MS = 10;
const SLOTS = 10;

/** A run needs two round trips, so no worker can do more than `SLOTS` runs in that time. */
export const distant: Scenario = async (bench) => {
  async function through(url: string): Promise<string> {
    const relay = await bench.rig.relay(url);
    relay.delayReplies(ROUND_TRIP_MS);
    return relay.url;
  }
  const ours = await openOurs(bench, ["write"], "redis", 0, { through });
  const [figure] = await takeTurns(bench, [await drainer("Hookwell", ours)]);
  const probe = bench.rig.connect(await through(ours.databaseUrl));
  const trips: number[] = [];
  while (trips.length < 100) {
    const sentAt = performance.now();
    await probe`select`;
    trips.push(performance.now() - sentAt);
  }
  const limit = (SLOTS * 1000) / (2 * ROUND_TRIP_MS);
  return {
    title: `Events drained a second, with a round trip of ${ROUND_TRIP_MS} ms (${percentile(trips, 0.5).toFixed(1)} ms measured)`,
    figures: [figure],
    verdicts: [
      atLeast(
        `With that round trip and ${SLOTS} slots, against the limit of two round trips a run`,
        figure.rate / limit,
        0.8,
      ),
    ],
  };
};

export const drainBatch: Scenario = async (bench) => {
  const figures = await takeTurns(bench, [
    await drainer("Hookwell", await openOurs(bench, ["write-batch"])),
    await drainer("Hookwell, already dispatched", await dispatched(bench, "write-batch")),
    await drainer("pg-boss", await openPgBoss(bench)),
    await drainer("Plain worker, no batches", await openPlain(bench, ["write"])),
  ]);
  const [ours, oursDispatched, boss, plain] = figures;
  return {
    title: "Events drained a second, one write for each batch of 500",
    figures,
    verdicts: [
      atLeast("A batch handler that writes, with dispatch, against the plain worker", ours.rate / plain.rate, 6),
      atLeast("The same for runs already dispatched, against pg-boss", oursDispatched.rate / boss.rate, 1),
    ],
  };
};

/** A long report or a backup keeps Postgres from removing the index entries of finished runs. */
export const snapshot: Scenario = async (bench) => {
  const runs = Math.ceil(200_000 / bench.shrink);
  const ours = await openOurs(bench, ["write"]);
  const contestant = await drainer("No snapshot", ours);
  const [normal] = await takeTurns(bench, [contestant]);
  const session = await bench.rig.connect(ours.databaseUrl).reserve();
  const rate = await timeDrain(ours, [contestant.program], async () => {
    await ours.fill(runs);
    await session.unsafe("begin isolation level repeatable read; select count(*) from effects");
    return runs;
  });
  await session`commit`;
  const held = toFigure(`${whole(runs)} runs while another session holds a snapshot`, contestant.program, [{ rate }]);
  return {
    title: "Events drained a second beside a long transaction",
    figures: [held, normal],
    verdicts: [atLeast(`${held.name}, against the normal rate`, rate / normal.rate, 0.6)],
  };
};
