// Crash isolation. When a worker dies, every run that it held is a suspect, because any of them may have crashed it. If
// they simply ran again, one bad run would kill worker after worker and use up the attempts of the others.
//
// So suspects run in a child process. They start together, since most crashes are not caused by a run. If that child
// dies too, its unfinished calls are split between two new children, and so on. A crash uses an attempt only if the
// call was the last one unfinished in its process. A run stops being a suspect after any attempt that does not crash.
import { halves } from "@hookwell/core";
import type { Log } from "@hookwell/service";
import type { AttemptResult, Failure, StartAttempt } from "../run/outcomes.ts";
import { IsolatedProcess, type Suspect } from "./child-process.ts";
import type { ChildSetUp } from "./messages.ts";

/** The shared child is kept this long after its last call, for suspects that are claimed later. */
const IDLE_MS = 10_000;

/**
 * The limit on further children that search for the crashing call. It is low, since memory may have caused the crash.
 */
const MAX_BISECTING_CHILDREN = 2;

export class CrashIsolation {
  readonly #setUp: ChildSetUp | undefined;
  readonly #inWorker: StartAttempt;
  readonly #log: Log;
  readonly #bisecting = new Set<IsolatedProcess>();
  readonly #waitingGroups: Suspect[][] = [];
  #shared: IsolatedProcess | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #isClosed = false;

  /** A child cannot load a config that was made in code, so without `setUp` suspects stay in this process. */
  constructor(setUp: ChildSetUp | undefined, inWorker: StartAttempt, log: Log) {
    this.#setUp = setUp;
    this.#inWorker = inWorker;
    this.#log = log;
  }

  readonly start: StartAttempt = (handler, runs) => {
    if (!this.#setUp || this.#isClosed) return this.#inWorker(handler, runs);
    const suspect: Suspect = { handler, runs, onInterrupt() {}, resolve() {} };
    const result = new Promise<AttemptResult>((resolve) => Object.assign(suspect, { resolve }));
    clearTimeout(this.#idleTimer);
    this.#shared ??= this.#startShared(this.#setUp);
    this.#shared.add(suspect);
    return {
      result,
      interrupt(why) {
        suspect.interruption ??= why;
        suspect.onInterrupt(why);
      },
    };
  };

  close(): void {
    this.#isClosed = true;
    for (const child of [this.#shared, ...this.#bisecting]) child?.kill();
  }

  #startShared(setUp: ChildSetUp): IsolatedProcess {
    const forget = () => {
      if (this.#shared !== child) return;
      clearTimeout(this.#idleTimer);
      this.#shared = undefined;
      child.kill();
    };
    const child = new IsolatedProcess(setUp, {
      onIdle: () => {
        this.#idleTimer = setTimeout(forget, IDLE_MS).unref();
      },
      onExit: (unfinished, failure) => {
        forget();
        this.#handleUnfinished(unfinished, failure);
      },
    });
    return child;
  }

  /** Resolves or restarts the calls that a dead child left unfinished. */
  #handleUnfinished(unfinished: Suspect[], failure: Failure | undefined): void {
    const remaining: Suspect[] = [];
    for (const suspect of unfinished) {
      const interruption = suspect.interruption ?? (this.#isClosed ? "stopped" : undefined);
      if (interruption) suspect.resolve({ kind: interruption });
      else if (!failure) this.#runInWorker(suspect);
      else if (unfinished.length === 1) suspect.resolve(failure);
      else
        remaining.push(
          Object.assign(suspect, { onInterrupt: (kind) => suspect.resolve({ kind }) } satisfies Partial<Suspect>),
        );
    }
    this.#waitingGroups.push(...halves(remaining));
    this.#startWaitingGroups();
  }

  #startWaitingGroups(): void {
    while (this.#setUp && !this.#isClosed && this.#bisecting.size < MAX_BISECTING_CHILDREN) {
      const group = this.#waitingGroups.shift()?.filter((suspect) => !suspect.interruption);
      if (!group) return;
      if (group.length === 0) continue;
      const child = new IsolatedProcess(this.#setUp, {
        onIdle: () => child.kill(),
        onExit: (unfinished, failure) => {
          this.#bisecting.delete(child);
          this.#handleUnfinished(unfinished, failure);
        },
      });
      this.#bisecting.add(child);
      for (const suspect of group) child.add(suspect);
    }
  }

  /** For a config that cannot be loaded twice, as when a handler's module binds a port. */
  #runInWorker(suspect: Suspect): void {
    this.#log.warn("no child process could load the config, so a recovered run is tried in the worker itself");
    const attempt = this.#inWorker(suspect.handler, suspect.runs);
    suspect.onInterrupt = attempt.interrupt;
    suspect.resolve(attempt.result);
  }
}
