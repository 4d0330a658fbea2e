import { sleep, until } from "../../tests/harness/rig/index.ts";
import { COMMIT_EVENTS, type Ours, openOurs } from "../harness/ours.ts";
import { probe } from "../harness/probe.ts";
import { atMost, type Bench, type Scenario, whole } from "../harness/scenario.ts";
import { count } from "../harness/site.ts";
import { type Contestant, takeTurns } from "../harness/turns.ts";
import { BLOCKED_ENTITY, STUCK_TYPE } from "../settings.ts";

/** For a worker that has just been woken to catch up with its timers. */
const WAKING_MS = 200;

export async function probed(
  name: string,
  ours: Ours,
  beside?: (seconds: number) => Promise<void>,
): Promise<Contestant> {
  const [ingest, worker] = await Promise.all([ours.ingest(), ours.worker()]);
  return {
    name,
    program: worker,
    // The worker is suspended between its turns, so that one contestant's load does not slow the others.
    async turn(seconds) {
      worker.signalGroup("SIGCONT");
      await sleep(WAKING_MS);
      const [sample] = await Promise.all([probe(ingest, worker, seconds), beside?.(seconds)]);
      worker.signalGroup("SIGSTOP");
      return sample;
    },
  };
}

const idle = async (bench: Bench) => probed("Idle", await openOurs(bench, ["probe"]));

async function besideStuckHandler(bench: Bench, runs: number): Promise<Contestant> {
  const ours = await openOurs(bench, ["probe", "stuck"]);
  const contestant = await probed(`Another handler stuck, with ${whole(runs)} runs waiting`, ours);
  await ours.fill(runs, { type: STUCK_TYPE });
  const allWait = async () => (await count(ours.sql`select count(*) from hookwell.runs`)) === runs;
  if (!(await until(allWait, { deadlineMs: 600_000, everyMs: 500 }))) throw new Error("The runs were never made.");
  return contestant;
}

/** The entity's events are spread over the turn, so that every probe meets some. */
async function besideBusyEntity(bench: Bench, events: number): Promise<Contestant> {
  const ours = await openOurs(bench, ["probe"]);
  return probed(`Another entity gets ${whole(events)} events in each turn`, ours, async (seconds) => {
    const startedAt = performance.now();
    for (let sent = 0; sent < events; sent += COMMIT_EVENTS) {
      await sleep(Math.max(startedAt + (sent / events) * seconds * 1000 - performance.now(), 0));
      await ours.fill(Math.min(COMMIT_EVENTS, events - sent), { entity: "ver_busy" });
    }
  });
}

export const latency: Scenario = async (bench) => {
  const figures = await takeTurns(bench, [await idle(bench)]);
  const [{ p50 }] = figures;
  const measure = "Reply to handler start (p50), idle";
  return {
    title: "Reply to handler start",
    figures,
    verdicts: [{ measure, found: `${p50.toFixed(1)} ms`, target: "at most 15 ms", met: p50 <= 15 }],
  };
};

export const isolation: Scenario = async (bench) => {
  const figures = await takeTurns(bench, [
    await besideStuckHandler(bench, Math.ceil(100_000 / bench.shrink)),
    await besideBusyEntity(bench, Math.ceil(10_000 / bench.shrink)),
    await idle(bench),
  ]);
  const [stuck, busy, alone] = figures;
  return {
    title: "Reply to handler start, beside trouble",
    figures,
    verdicts: [
      atMost("Latency (p50) beside a stuck handler, against idle", stuck.p50 / alone.p50, 2),
      atMost("Latency (p50) beside a busy entity, against idle", busy.p50 / alone.p50, 2),
    ],
  };
};

type Obstacle = "delayed" | "paused" | "blocked on their entity";

/** The delayed and the blocked runs belong to the probe's own handler, and the paused ones to another. */
async function besideWaitingRuns(bench: Bench, runs: number, obstacle: Obstacle): Promise<Contestant> {
  const ours = await openOurs(bench, ["probe", "stuck"]);
  const { sql } = ours;
  const contestant = await probed(`${whole(runs)} runs ${obstacle}`, ours);
  await sql`update hookwell_private.handlers set paused = true where name = 'stuck'`;
  await ours.fill(runs, obstacle === "blocked on their entity" ? { entity: BLOCKED_ENTITY } : { type: STUCK_TYPE });
  const allMade = async () => (await count(sql`select count(*) from hookwell.runs`)) === runs;
  if (!(await until(allMade, { deadlineMs: 600_000, everyMs: 500 }))) throw new Error("The runs were never made.");
  if (obstacle === "delayed") {
    await sql`update hookwell_private.runs set handler = 'probe', attempts = 1, due_at = now() + interval '6 hours'`;
  }
  await sql`vacuum analyze hookwell_private.runs, hookwell_private.inbox`;
  return contestant;
}

export const blocked: Scenario = async (bench) => {
  const runs = Math.ceil(100_000 / bench.shrink);
  const figures = await takeTurns({ ...bench, warmUp: Math.min(bench.warmUp, 3) }, [
    await idle(bench),
    await besideWaitingRuns(bench, runs, "delayed"),
    await besideWaitingRuns(bench, runs, "paused"),
    await besideWaitingRuns(bench, runs, "blocked on their entity"),
  ]);
  const [alone, ...others] = figures;
  return {
    title: "Reply to handler start, beside runs that cannot start",
    figures,
    verdicts: others.map(({ name, p50 }) => atMost(`Latency (p50) beside ${name}, against idle`, p50 / alone.p50, 2)),
  };
};
