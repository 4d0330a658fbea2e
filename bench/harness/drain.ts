import { type Program, until } from "@hookwell/chaos/rig";
import type { Contestant } from "./turns.ts";

export interface Pipeline {
  worker(): Promise<Program>;
  fill(events: number): Promise<void>;
  /** Leaves the statistics as a quiet hour would, which is how a backlog finds them. */
  rest?(): Promise<unknown>;
  isDrained(): Promise<boolean>;
  countFinished(): Promise<number>;
}

const DRAIN_DEADLINE_MS = 1_800_000;

/** Small, since nothing is known yet of a contestant's speed. */
const FIRST_BACKLOG = 200;

export async function untilDrained(pipeline: Pipeline): Promise<void> {
  const drained = await until(pipeline.isDrained, { deadlineMs: DRAIN_DEADLINE_MS, everyMs: 25 });
  if (!drained) throw new Error("The backlog did not drain.");
}

/** Holds the workers still while `fill` makes a backlog, so that they meet it warm. Gives the events a second. */
export async function timeDrain(pipeline: Pipeline, workers: Program[], fill: () => Promise<number>): Promise<number> {
  const before = await pipeline.countFinished();
  await pipeline.rest?.();
  for (const worker of workers) worker.signalGroup("SIGSTOP");
  const events = await fill();
  const startedAt = performance.now();
  for (const worker of workers) worker.signalGroup("SIGCONT");
  await untilDrained(pipeline);
  const seconds = (performance.now() - startedAt) / 1000;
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
