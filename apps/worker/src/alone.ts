import { type ChildProcess, fork } from "node:child_process";
import type { Handler } from "@hookwell/core";
import type { ClaimedRun } from "@hookwell/db";
import type { Log } from "@hookwell/service";
import {
  type Attempt,
  type AttemptResult,
  failureFrom,
  type Interruption,
  type StartAttempt,
  timeoutError,
} from "./attempt.ts";

export type ToChild =
  | { kind: "set-up"; configFile: string; databaseUrl: string; logLevel: string }
  | { kind: "attempt"; handler: string; run: ClaimedRun }
  | { kind: "interrupt"; why: Interruption };

type SetUp = Extract<ToChild, { kind: "set-up" }>;
type Work<Result> = (start: StartAttempt) => Promise<Result>;

const IDLE_MS = 10_000;
const START_DEADLINE_MS = 30_000;

/** Each lane is a process, and the crash may have been for want of memory. */
const LANES = 3;

/** How long past its timeout or an interruption the child may stay silent, as in an endless loop. */
const SILENCE_MS = 3000;

class ProcessDiedError extends Error {}

/** The child's next message. Rejects if it ends first. */
function nextMessage(child: ChildProcess): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const onExit = (code: number | null, signal: string | null) =>
      reject(new ProcessDiedError(`The handler's process died (${signal ?? `exit code ${code}`}).`));
    child.once("exit", onExit).once("error", reject);
    child.once("message", (message) => {
      child.off("exit", onExit).off("error", reject);
      resolve(message);
    });
  });
}

/** Runs one attempt at a time, in a child process that it keeps for a while. */
class Lane {
  readonly #setUp: SetUp | undefined;
  readonly #here: StartAttempt;
  readonly #log: Log;
  #child: ChildProcess | undefined;
  #idle: NodeJS.Timeout | undefined;
  takenBy: string | undefined;

  constructor(setUp: SetUp | undefined, here: StartAttempt, log: Log) {
    this.#setUp = setUp;
    this.#here = here;
    this.#log = log;
  }

  /** The child starts first, so that its start costs the run no time. */
  async use<Result>(handlerName: string, work: Work<Result>): Promise<Result> {
    this.takenBy = handlerName;
    clearTimeout(this.#idle);
    try {
      const child = this.#setUp && (await this.#liveChild(this.#setUp));
      return await work(child ? (handler, run) => this.#attempt(child, handler, run) : this.#here);
    } finally {
      this.takenBy = undefined;
      this.#idle = setTimeout(() => this.close(), IDLE_MS).unref();
    }
  }

  close(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }

  /** Undefined where the config cannot be loaded twice, as when a handler's module binds a port. */
  async #liveChild(setUp: SetUp): Promise<ChildProcess | undefined> {
    if (this.#child?.connected) return this.#child;
    const child = fork(new URL("./run-alone.js", import.meta.url), { serialization: "advanced" });
    this.#child = child.on("error", () => {});
    const deadline = setTimeout(() => this.close(), START_DEADLINE_MS);
    try {
      child.send(setUp);
      await nextMessage(child);
      return child;
    } catch {
      this.#log.warn("no child process could load the config, so a recovered run is tried in the worker itself");
      return undefined;
    } finally {
      clearTimeout(deadline);
    }
  }

  #attempt(child: ChildProcess, handler: Handler, run: ClaimedRun): Attempt {
    let verdict: AttemptResult | undefined;
    const killAfter = (ms: number, result: AttemptResult) =>
      setTimeout(() => {
        verdict ??= result;
        this.close();
      }, ms);
    const timers = [killAfter(handler.timeoutMs + SILENCE_MS, failureFrom(timeoutError(handler)))];
    const answer = nextMessage(child) as Promise<AttemptResult>;
    child.send({ kind: "attempt", handler: handler.name, run } satisfies ToChild);
    return {
      result: answer
        .catch((error) => {
          this.close();
          return verdict ?? failureFrom(error);
        })
        .finally(() => timers.splice(0).forEach(clearTimeout)),
      interrupt(why) {
        // The attempt has ended, and the child may be another's by now.
        if (timers.length === 0) return;
        child.send({ kind: "interrupt", why } satisfies ToChild);
        timers.push(killAfter(SILENCE_MS, { kind: why }));
      },
    };
  }
}

/**
 * Where a run goes once a worker has died under it. If it is the run that kills, it now kills only a child, and no
 * other run loses an attempt to it. A handler takes one lane at most, so a slow one leaves the others theirs.
 */
export class AloneLanes {
  readonly #lanes: Lane[];

  /** A config that was made in code cannot be loaded by a child, so without `setUp` runs stay in this process. */
  constructor(setUp: Omit<SetUp, "kind"> | undefined, here: StartAttempt, log: Log) {
    this.#lanes = Array.from({ length: LANES }, () => new Lane(setUp && { kind: "set-up", ...setUp }, here, log));
  }

  /** Undefined where the handler must wait. */
  use<Result>(handlerName: string, work: Work<Result>): Promise<Result> | undefined {
    if (this.#lanes.some((lane) => lane.takenBy === handlerName)) return undefined;
    return this.#lanes.find((lane) => lane.takenBy === undefined)?.use(handlerName, work);
  }

  close(): void {
    for (const lane of this.#lanes) lane.close();
  }
}
