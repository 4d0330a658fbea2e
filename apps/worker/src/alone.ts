import { type ChildProcess, fork } from "node:child_process";
import type { ClaimedRun } from "@hookwell/db";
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

const IDLE_MS = 10_000;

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

/**
 * Where a run goes once a worker has died under it: one at a time, in a child process. If it is the run that kills,
 * it now kills only the child, and no other run loses an attempt to it.
 */
export class AloneLane {
  readonly #setUp: Extract<ToChild, { kind: "set-up" }> | undefined;
  readonly #here: StartAttempt;
  #child: ChildProcess | undefined;
  #idle: NodeJS.Timeout | undefined;
  #busy = false;

  /** A config that was made in code cannot be loaded by a child, so without `setUp` runs stay in this process. */
  constructor(setUp: Omit<Extract<ToChild, { kind: "set-up" }>, "kind"> | undefined, here: StartAttempt) {
    this.#setUp = setUp && { kind: "set-up", ...setUp };
    this.#here = here;
  }

  /** Undefined where the lane is taken. The child starts first, so that its start costs the run no time. */
  async use<Result>(work: (start: StartAttempt) => Promise<Result>): Promise<Result | undefined> {
    if (this.#busy) return undefined;
    this.#busy = true;
    clearTimeout(this.#idle);
    try {
      if (!this.#setUp) return await work(this.#here);
      const child = await this.#liveChild(this.#setUp);
      return await work((handler, run) => this.#attempt(child, handler, run));
    } finally {
      this.#busy = false;
      this.#idle = setTimeout(() => this.close(), IDLE_MS).unref();
    }
  }

  close(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }

  async #liveChild(setUp: ToChild): Promise<ChildProcess> {
    if (this.#child?.connected) return this.#child;
    const child = fork(new URL("./run-alone.js", import.meta.url), { serialization: "advanced" });
    this.#child = child.on("error", () => {});
    child.send(setUp);
    await nextMessage(child);
    return child;
  }

  #attempt(child: ChildProcess, ...[handler, run]: Parameters<StartAttempt>): Attempt {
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
        .finally(() => timers.forEach(clearTimeout)),
      interrupt(why) {
        child.send({ kind: "interrupt", why } satisfies ToChild);
        timers.push(killAfter(SILENCE_MS, { kind: why }));
      },
    };
  }
}
