import { type ChildProcess, fork } from "node:child_process";
import type { AnyHandler } from "@hookwell/core";
import type { ClaimedRun } from "@hookwell/db";
import {
  type AttemptResult,
  type Failure,
  failureFrom,
  type Interruption,
  longestAttemptMs,
  timeoutError,
} from "../run/outcomes.ts";
import type { ChildSetUp, FromChild, ToChild } from "./messages.ts";

/** Only for a config that hangs. If a busy machine reached it, a run that crashes would be tried in the worker. */
const START_DEADLINE_MS = 180_000;

/** How long a child may stay silent after a timeout or an interruption. It may be stuck in an endless loop. */
const SILENCE_MS = 3000;

/** A timer with a longer delay fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

class ProcessDiedError extends Error {}

/** One call of a handler that may crash its process. If it dies together with others, it moves to a new process. */
export interface Suspect {
  handler: AnyHandler;
  runs: readonly ClaimedRun[];
  interruption?: Interruption;
  /** Whether an earlier child was given the call. */
  wasStarted?: boolean;
  /** Passes an interruption to the process that now runs the call. */
  onInterrupt(why: Interruption): void;
  resolve(result: AttemptResult | Promise<AttemptResult>): void;
}

export interface ChildEvents {
  /** The child has no calls left. */
  onIdle(): void;
  /** The child ended with these calls unfinished. `failure` is undefined if it could not load the config. */
  onExit(unfinished: Suspect[], failure: Failure | undefined): void;
}

/** A child process that runs any number of calls concurrently. */
export class IsolatedProcess {
  readonly #child: ChildProcess;
  readonly #events: ChildEvents;
  readonly #calls = new Map<number, { suspect: Suspect; timers: NodeJS.Timeout[] }>();
  readonly #startDeadline = setTimeout(() => this.kill(), START_DEADLINE_MS);
  #lastId = 0;
  #state: "starting" | "ready" | "ended" = "starting";

  constructor(setUp: ChildSetUp, events: ChildEvents) {
    this.#events = events;
    this.#child = fork(new URL("./isolated-worker.js", import.meta.url), { serialization: "advanced" })
      .on("message", (message: FromChild) => this.#receive(message))
      // "close" comes after the last message, and also when the process could not be started.
      .on("close", (code, signal) => {
        const error = new ProcessDiedError(`The handler's process died (${signal ?? `exit code ${code}`}).`);
        this.#end(failureFrom(error, { crashed: true }));
      })
      .on("error", () => {});
    this.#child.send?.(setUp);
  }

  add(suspect: Suspect): void {
    const id = ++this.#lastId;
    this.#calls.set(id, { suspect, timers: [] });
    suspect.onInterrupt = (why) => {
      if (this.#state === "starting") return this.#finish(id, { kind: why });
      this.#send({ kind: "interrupt", id, why });
      this.#killIfSilent(id, SILENCE_MS);
    };
    if (suspect.interruption) this.#finish(id, { kind: suspect.interruption });
    else if (this.#state === "ready") this.#start(id, suspect);
  }

  kill(): void {
    this.#child.kill("SIGKILL");
  }

  #receive(message: FromChild): void {
    if (message !== "ready") this.#finish(message?.id, message?.result);
    if (message !== "ready" || this.#state !== "starting") return;
    this.#state = "ready";
    clearTimeout(this.#startDeadline);
    for (const [id, { suspect }] of this.#calls) this.#start(id, suspect);
  }

  #start(id: number, suspect: Suspect): void {
    const { handler, runs, wasStarted = false } = suspect;
    suspect.wasStarted = true;
    this.#send({ kind: "attempt", id, handler: handler.name, runs, isRepeat: wasStarted });
    this.#killIfSilent(id, longestAttemptMs(handler) + SILENCE_MS);
  }

  #send(message: ToChild): void {
    if (this.#child.connected) this.#child.send(message);
  }

  #killIfSilent(id: number, ms: number): void {
    const call = this.#calls.get(id);
    const giveUp = (handler: AnyHandler) => {
      this.kill();
      this.#end(failureFrom(timeoutError(handler), { crashed: true }));
    };
    call?.timers.push(setTimeout(giveUp, Math.min(ms, LONGEST_TIMER_MS), call.suspect.handler));
  }

  #finish(id: number, result: AttemptResult): void {
    const call = this.#calls.get(id);
    if (!call) return;
    this.#calls.delete(id);
    call.timers.forEach(clearTimeout);
    call.suspect.resolve(result);
    if (this.#calls.size === 0) this.#events.onIdle();
  }

  #end(failure: Failure): void {
    if (this.#state === "ended") return;
    const hadStarted = this.#state === "ready";
    this.#state = "ended";
    clearTimeout(this.#startDeadline);
    const calls = [...this.#calls.values()];
    this.#calls.clear();
    for (const { timers } of calls) timers.forEach(clearTimeout);
    const unfinished = calls.map((call) => call.suspect);
    this.#events.onExit(unfinished, hadStarted ? failure : undefined);
  }
}
