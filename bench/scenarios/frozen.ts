import { Agent } from "node:http";
import { post } from "../../tests/harness/rig/index.ts";
import { nextEvent, sign } from "../harness/events.ts";
import { openOurs } from "../harness/ours.ts";
import { type Bench, memoryUnder, noneFailed, type Scenario, timeUnder } from "../harness/scenario.ts";
import { type Figure, percentile, toFigure } from "../harness/turns.ts";
import { load, type Receiver } from "../harness/wrk.ts";
import { FULL_LOAD } from "./accept.ts";

const warm = (bench: Bench, ingest: Receiver) =>
  load(bench.rig, ingest, { connections: FULL_LOAD, seconds: bench.warmUp });

async function redisFrozen(bench: Bench): Promise<Figure> {
  const ours = await openOurs(bench);
  const ingest = await ours.ingest();
  await warm(bench, ingest);
  const thaw = ours.redis?.freeze();
  const seconds = Math.ceil(30 / bench.shrink);
  const sample = await load(bench.rig, ingest, { connections: FULL_LOAD, seconds }).finally(thaw);
  return toFigure(`${seconds} s of full load with Redis frozen`, ingest.program, [sample]);
}

async function postgresFrozen(bench: Bench): Promise<Figure> {
  const ingest = await (await openOurs(bench)).ingest();
  await warm(bench, ingest);
  const thaw = bench.postgres.freeze();
  const startedAt = performance.now();
  const waits = await Promise.all(
    Array.from({ length: FULL_LOAD }, async () => {
      const { status } = await post(new Agent(), ingest.url, sign(nextEvent()));
      if (status !== 503) throw new Error(`With Postgres frozen, a delivery got ${status || "no reply"}.`);
      return performance.now() - startedAt;
    }),
  ).finally(thaw);
  const sample = { p50: percentile(waits, 0.5), p99: percentile(waits, 0.99) };
  return toFigure(`${FULL_LOAD} deliveries to their 503 with Postgres frozen`, ingest.program, [sample]);
}

export const frozen: Scenario = async (bench) => {
  const [redis, postgres] = [await redisFrozen(bench), await postgresFrozen(bench)];
  return {
    title: "Ingest while a server is frozen",
    figures: [redis, postgres],
    verdicts: [
      noneFailed("Deliveries that got no 200 with Redis frozen", redis.failed),
      timeUnder("Their p99", redis.p99, 1000),
      memoryUnder("Memory of ingest meanwhile", redis.megabytes, 250),
      timeUnder("Time to a 503 (p99) with Postgres frozen", postgres.p99, 5000),
    ],
  };
};
