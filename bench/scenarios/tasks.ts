import { sleep, until } from "../../tests/harness/rig/index.ts";
import { drainer, type Pipeline } from "../harness/drain.ts";
import { type Ours, openOurs } from "../harness/ours.ts";
import { atLeast, atMost, type Bench, type Scenario, whole } from "../harness/scenario.ts";
import { count, openSite, type Site } from "../harness/site.ts";
import { cpuSeconds, takeTurns } from "../harness/turns.ts";
import type { HandlerName } from "../settings.ts";
import { probed } from "./latency.ts";

/** The task is paused, as if other workers served it, so the rate is that of the handler. Each task is still counted. */
async function enqueueOnly(bench: Bench, handler: HandlerName, app?: Site): Promise<Pipeline> {
  const ours = await openOurs(bench, [handler, "task"], "redis", 0, { app });
  const worker = await ours.worker();
  const { sql } = ours;
  await sql`update hookwell_private.handlers set paused = true where name = 'task'`;
  return {
    ...ours,
    worker: async () => worker,
    isDrained: () => ours.isDrained(handler),
    countFinished: () => count(sql`select count(*) from hookwell.runs where handler = 'task'`),
  };
}

export const tasks: Scenario = async (bench) => {
  const postgres = await bench.startPostgres("app");
  const openApp = () => openSite({ ...bench, postgres }, "postgres", []);
  // Each group takes its turns by itself, so that the turns that are compared lie close together in time.
  const own = await takeTurns(bench, [
    await drainer("No task", await openOurs(bench, ["write"])),
    await drainer("One task", await enqueueOnly(bench, "write-enqueue")),
    await drainer("One task, which the same worker also runs", await openOurs(bench, ["write-enqueue", "task"])),
  ]);
  const elsewhere = await takeTurns(bench, [
    await drainer(
      "No task, into a second Postgres",
      await openOurs(bench, ["write-elsewhere"], "redis", 0, { app: await openApp() }),
    ),
    await drainer(
      "One task, into a second Postgres",
      await enqueueOnly(bench, "write-enqueue-elsewhere", await openApp()),
    ),
  ]);
  return {
    title: "Events drained a second, by a handler that writes and enqueues",
    figures: [...own, ...elsewhere],
    verdicts: [
      atLeast("A handler that enqueues one task, against none", own[1].rate / own[0].rate, 0.7),
      atLeast("The same into a second Postgres", elsewhere[1].rate / elsewhere[0].rate, 0.7),
    ],
  };
};

/** Long enough for several periods of BullMQ's timers, the slowest of which takes 15 s. */
const IDLE_SECONDS = 60;

/** Dispatch makes the timers, each for an entity of its own. The probe's runs for those events are deleted. */
async function withTimers(bench: Bench, timers: number): Promise<Ours> {
  const ours = await openOurs(bench, ["probe", "remind"]);
  const { sql } = ours;
  const worker = await ours.worker();
  await sql`update hookwell_private.handlers set paused = true where name = 'probe'`;
  let entities = 0;
  await ours.fill(timers, { entity: () => `ver_waits_${entities++}` });
  const isDispatched = async () => (await sql`select from hookwell_private.inbox limit 1`).length === 0;
  await until(isDispatched, { deadlineMs: 1_800_000, everyMs: 500 });
  await worker.stop();
  await sql`delete from hookwell_private.runs where handler = 'probe'`;
  await sql`update hookwell_private.handlers set paused = false`;
  const made = await count(sql`select count(*) from hookwell.runs where state = 'scheduled'`);
  if (made !== timers) throw new Error(`${made} of ${timers} timers were made.`);
  await sql`vacuum analyze`;
  await sql`checkpoint`;
  return ours;
}

export const timers: Scenario = async (bench) => {
  const waiting = Math.ceil(1_000_000 / bench.shrink);
  const [many, none] = [await withTimers(bench, waiting), await withTimers(bench, 0)];
  const contestants = [
    await probed(`${whole(waiting)} timers waiting`, many),
    await probed("None at the start", none),
  ] as const;

  // Both are measured at once, and before any probe has set a timer.
  await sleep(bench.warmUp * 1000);
  const used = () => contestants.map(({ program }) => cpuSeconds(program.pid));
  const before = used();
  await sleep(IDLE_SECONDS * 1000);
  const [withMany = 0, withNone = 0] = used().map((seconds, at) => seconds - (before[at] ?? 0));

  const figures = await takeTurns(bench, contestants);
  const percent = (seconds: number) => `${((100 * seconds) / IDLE_SECONDS).toFixed(2)}%`;
  return {
    title: "Reply to handler start, beside waiting timers",
    figures,
    verdicts: [
      atMost(`Latency (p50) beside ${whole(waiting)} timers, against none`, figures[0].p50 / figures[1].p50, 1.2),
      atMost(
        `An idle worker's CPU (${percent(withMany)} of a core), against none (${percent(withNone)})`,
        withMany / withNone,
        1.2,
      ),
    ],
  };
};
