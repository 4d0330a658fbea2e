import type { ClaimedRun } from "@hookwell/db";
import type { AttemptResult, Interruption } from "../run/outcomes.ts";

/** The first message to a child process. It answers "ready" once it has loaded the config. */
export interface ChildSetUp {
  configFile: string;
  databaseUrl: string;
  logLevel: string;
  handlers: readonly string[];
}

export type ToChild =
  | { kind: "attempt"; id: number; handler: string; runs: readonly ClaimedRun[]; isRepeat: boolean }
  | { kind: "interrupt"; id: number; why: Interruption };

export type FromChild = "ready" | { id: number; result: AttemptResult };
