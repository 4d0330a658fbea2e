import type { Rig, Server } from "../../tests/harness/rig/index.ts";
import type { Figure, TurnSettings } from "./turns.ts";

export interface Settings extends TurnSettings {
  /** Divides the stated sizes, for a trial of the harness. */
  shrink: number;
  /** The folder for CPU profiles. */
  profile?: string;
}

/** What a scenario runs on. Each has a Postgres of its own. */
export interface Bench extends Settings {
  name: string;
  rig: Rig;
  postgres: Server;
  /** Starts another server with the same settings. */
  startPostgres(folder: string): Promise<Server>;
  /** Of the scenarios that ran before it. */
  results: ReadonlyMap<string, Result>;
}

export interface Verdict {
  measure: string;
  found: string;
  target: string;
  met: boolean;
}

export interface Result {
  title: string;
  figures: Figure[];
  verdicts: Verdict[];
}

export type Scenario = (bench: Bench) => Promise<Result>;

export const whole = (value: number) => Math.round(value).toLocaleString("en-US");

export function atLeast(measure: string, ratio: number, least: number): Verdict {
  return { measure, found: `${ratio.toFixed(2)}×`, target: `at least ${least}×`, met: ratio >= least };
}

export function atMost(measure: string, ratio: number, most: number): Verdict {
  return { measure, found: `${ratio.toFixed(2)}×`, target: `at most ${most}×`, met: ratio <= most };
}

export function memoryUnder(measure: string, megabytes: number, limit: number): Verdict {
  return { measure, found: `${whole(megabytes)} MB`, target: `under ${limit} MB`, met: megabytes < limit };
}

export function timeUnder(measure: string, ms: number, limit: number): Verdict {
  return { measure, found: `${whole(ms)} ms`, target: `under ${whole(limit)} ms`, met: ms < limit };
}

export function noneFailed(measure: string, failed = 0): Verdict {
  return { measure, found: whole(failed), target: "0", met: failed === 0 };
}
