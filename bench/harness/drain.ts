import { type Program, until } from "../../tests/harness/rig/index.ts";
import type { Contestant } from "./turns.ts";

export interface Pipeline {
  worker(): Promise<Program>;
  fill(events: number): Promise<void>;
  /** Makes the table statistics those of an idle system, as they are when a real backlog starts. */
  rest?(): Promise<unknown>;
  /** True if the worker keeps Postgres busy when it has no work. It is then suspended while other programs are measured. */
  pollsWhenIdle?: boolean;
  /** With `only`, the waiting runs of other handlers do not count. */
  isDrained(only?: string): Promise<boolean>;
  countFinished(): Promise<number>;
}

const DRAIN_DEADLINE_MS = 1_800_000;

/** The first backlog is small, because the contestant's speed is not known yet. */
const FIRST_BACKLOG = 200;

export async function untilDrained(pipeline: Pipeline): Promise<void> {
  const drained = await until(pipeline.isDrained, { deadlineMs: DRAIN_DEADLINE_MS, everyMs: 25 });
  if (!drained) throw new Error("The backlog did not drain.");
}

/** Suspends the workers while `fill` makes a backlog, so that they are already warmed up. Returns events per second. */
export async function timeDrain(pipeline: Pipeline, workers: Program[], fill: () => Promise<number>): Promise<number> {
  const before = await pipeline.countFinished();
  await pipeline.rest?.();
  for (const worker of workers) worker.signalGroup("SIGSTOP");
  const events = await fill();
  const startedAt = performance.now();
  for (const worker of workers) worker.signalGroup("SIGCONT");
  await untilDrained(pipeline);
  const seconds = (performance.now() - startedAt) / 1000;
  if (pipeline.pollsWhenIdle) for (const worker of workers) worker.signalGroup("SIGSTOP");
  const finished = (await pipeline.countFinished()) - before;
  if (finished !== events) throw new Error(`${finished} of a backlog of ${events} events were finished.`);
  return events / seconds;
}

/** Each backlog is sized by the speed of the last, so that slow and fast contestants work for the same time. */
export async function drainer(name: string, pipeline: Pipeline, workerCount = 1): Promise<Contestant> {
  const workers = await Promise.all(Array.from({ length: workerCount }, pipeline.worker));
  const drain = (events: number) => timeDrain(pipeline, workers, () => pipeline.fill(events).then(() => events));
  let rate: number | undefined;
  return {
    name,
    program: workers[0] as Program,
    async turn(seconds) {
      const isWarmUp = rate === undefined;
      let spent = 0;
      do {
        const events = rate === undefined ? FIRST_BACKLOG : Math.ceil(rate * Math.max(seconds - spent, 1));
        rate = await drain(events);
        spent += events / rate;
      } while (isWarmUp && spent < seconds);
      return { rate };
    },
  };
}
