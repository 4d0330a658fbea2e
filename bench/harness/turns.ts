import { readdirSync, readFileSync } from "node:fs";
import { type Program, sleep, until } from "../../tests/harness/rig/index.ts";

export interface TurnSettings {
  rounds: number;
  seconds: number;
  warmUp: number;
}

/** One turn's result. What a scenario does not measure is left out. */
export interface Sample {
  /** Per second. */
  rate?: number;
  /** In milliseconds. */
  p50?: number;
  p90?: number;
  p99?: number;
  /** Authentic deliveries that got no 200. */
  failed?: number;
  /** The share of a core that wrk used. */
  generatorLoad?: number;
}

/** The medians of a contestant's turns, NaN where not measured. `failed` is their sum. */
export interface Figure extends Required<Sample> {
  name: string;
  /** The slowest and the fastest turn. */
  range: [number, number];
  megabytes: number;
}

export interface Contestant {
  name: string;
  /** Whose memory to report. */
  program: Program;
  turn(seconds: number): Promise<Sample>;
}

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((left, right) => left - right);
  const at = (sorted.length - 1) * share;
  return ((sorted[Math.floor(at)] ?? Number.NaN) + (sorted[Math.ceil(at)] ?? Number.NaN)) / 2;
}

/** By the kernel's count. NaN once the process has ended. */
function megabytes({ pid, running }: Program, field: string): number {
  if (!running) return Number.NaN;
  return (
    (Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * 1024) / 1e6
  );
}

export const residentMegabytes = (program: Program) => megabytes(program, "VmRSS");

/** The most that the process has ever held resident. */
export const peakMegabytes = (program: Program) => megabytes(program, "VmHWM");

/** The time that the process's threads have run, by the scheduler's exact count. */
export function cpuSeconds(pid: number): number {
  const ns = (thread: string) => Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10);
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + ns(thread), 0) / 1e9;
}

export function toFigure(name: string, program: Program, samples: readonly Sample[]): Figure {
  const all = (field: keyof Sample) => samples.flatMap((sample) => sample[field] ?? []);
  const median = (field: keyof Sample) => percentile(all(field), 0.5);
  return {
    name,
    rate: median("rate"),
    p50: median("p50"),
    p90: median("p90"),
    p99: median("p99"),
    generatorLoad: median("generatorLoad"),
    range: [percentile(all("rate"), 0), percentile(all("rate"), 1)],
    failed: all("failed").reduce((sum, failed) => sum + failed, 0),
    megabytes: peakMegabytes(program),
  };
}

/**
 * Work that continues after its reply, like the commands that Debian's webhook starts, must not affect the next turn.
 */
async function play({ program, turn }: Contestant, seconds: number): Promise<Sample> {
  const sample = await turn(seconds);
  const cpuTicks = () => readFileSync(`/proc/${program.pid}/stat`, "utf8").split(" ").slice(13, 17).join();
  await until(async () => cpuTicks() === (await sleep(100).then(cpuTicks)), { deadlineMs: 30_000, everyMs: 0 });
  return sample;
}

/** Warms each contestant up, and then measures them in turns, so that changes in machine speed affect all equally. */
export async function takeTurns<const All extends readonly Contestant[]>(
  { rounds, seconds, warmUp }: TurnSettings,
  contestants: All,
): Promise<{ -readonly [Index in keyof All]: Figure }> {
  for (const contestant of contestants) await play(contestant, warmUp);
  const entries = contestants.map((contestant) => ({ contestant, samples: [] as Sample[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { contestant, samples } of round % 2 === 0 ? entries : entries.toReversed()) {
      samples.push(await play(contestant, seconds));
    }
  }
  return entries.map(({ contestant: { name, program }, samples }) => toFigure(name, program, samples)) as never;
}
