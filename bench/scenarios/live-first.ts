// The contestants cannot take turns here, because each piece of background work is measured from its start to its end.
// So the idle latency is measured on the same worker, before and after it.
import { serveMock, sleep, until } from "../../tests/harness/rig/index.ts";
import { type Ours, openOurs } from "../harness/ours.ts";
import { probeWhile } from "../harness/probe.ts";
import { atMost, type Bench, type Scenario, whole } from "../harness/scenario.ts";
import { percentile, toFigure } from "../harness/turns.ts";

const HANDLER = "write-probe";

/** Longer than a worker remembers live traffic. */
const QUIET_MS = 11_000;

interface BackgroundWork {
  name: string;
  /** Returns a function that gives the handler `size` background runs each time, and resolves once they all exist. */
  prepare(ours: Ours, size: number, bench: Bench): Promise<() => Promise<unknown>>;
}

/** It asks seldom, so that it adds little to the load that the probes meet. */
async function untilDrained(ours: Ours): Promise<void> {
  if (!(await until(ours.isDrained, { deadlineMs: 1_800_000, everyMs: 250 }))) throw new Error("The runs never ended.");
}

const replay: BackgroundWork = {
  name: "a replay",
  async prepare(ours, size) {
    let made = 0;
    await ours.fill(size, { entity: () => `ver_old_${made++}` });
    await untilDrained(ours);
    await ours.sql`vacuum analyze`;
    const change = await ours.admin();
    // This leaves the probes' own events out.
    const request = { handler: HANDLER, includeDone: true, until: new Date().toISOString() };
    return () => change("/replay", request);
  },
};

const backfill: BackgroundWork = {
  name: "a backfill",
  async prepare(ours, size, { rig }) {
    let round = 0;
    const reason = "x".repeat(900);
    const apiUrl = await serveMock(rig, ({ url = "" }, outgoing) => {
      const start = Number(/cursor=(\d+)/.exec(url)?.[1] ?? 0);
      const end = Math.min(start + 100, size);
      const objects = Array.from({ length: end - start }, (_, index) => ({
        verificationId: `ver_${round}_${start + index}`,
        status: "approved",
        reason,
      }));
      outgoing.end(JSON.stringify({ objects, next: end < size ? String(end) : null }));
    });
    const change = await ours.admin({ BENCH_API_URL: apiUrl });
    return () => {
      round++;
      return change("/backfill", { source: "kyc", kind: "verification", handler: HANDLER });
    };
  },
};

const CASES = [replay, backfill];

const latencyOf = (delays: number[]) => ({
  p50: percentile(delays, 0.5),
  p90: percentile(delays, 0.9),
  p99: percentile(delays, 0.99),
});

async function measure(bench: Bench, { name, prepare }: BackgroundWork, size: number) {
  const ours = await openOurs(bench, [HANDLER]);
  const [ingest, worker] = await Promise.all([ours.ingest(), ours.worker()]);
  const start = await prepare(ours, size, bench);

  async function timeWork(): Promise<number> {
    const startedAt = performance.now();
    await start();
    await untilDrained(ours);
    return size / ((performance.now() - startedAt) / 1000);
  }

  async function probeDuring<Result>(work: Promise<Result>) {
    let goesOn = true;
    const ended = work.finally(() => {
      goesOn = false;
    });
    return Promise.all([probeWhile(() => goesOn, ingest, worker), ended]);
  }
  const probeIdle = async (seconds: number) => (await probeDuring(sleep(seconds * 1000)))[0];

  await sleep(QUIET_MS);
  const fullRate = await timeWork();
  await probeIdle(bench.warmUp);
  const before = await probeIdle(bench.seconds);
  const [delays, rate] = await probeDuring(timeWork());
  const after = await probeIdle(bench.seconds);
  await Promise.all([ingest.program.stop(), worker.stop()]);

  const [idle, busy] = [latencyOf([...before, ...after]), latencyOf(delays)];
  const work = `${name} of ${whole(size)}`;
  return {
    figures: [
      toFigure(`Live events, before and after ${work}`, worker, [idle]),
      toFigure(`Live events during ${work}, and its rate`, worker, [{ ...busy, rate }]),
      toFigure(`The rate of ${work} with no live events`, worker, [{ rate: fullRate }]),
    ],
    verdict: atMost(`Latency (p50) during ${work}, against idle`, busy.p50 / idle.p50, 2),
  };
}

export const liveFirst: Scenario = async (bench) => {
  const results = [];
  for (const work of CASES) results.push(await measure(bench, work, Math.ceil(100_000 / bench.shrink)));
  return {
    title: "Reply to handler start, beside background runs of the same handler",
    figures: results.flatMap(({ figures }) => figures),
    verdicts: results.map(({ verdict }) => verdict),
  };
};
