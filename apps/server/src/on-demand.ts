// A part of Hookwell that starts when its first request arrives. A standalone process exits on a set-up error, but this
// process belongs to the app. So the error is logged, requests get 503, and each request tries to start the part again.
import { type Log, settlesWithin, warnSparingly } from "@hookwell/service";

interface Part {
  failed: Promise<never>;
  /** Refuses new work, waits for `drain` to end the requests in progress, and closes the connections. */
  stop(drain: (graceMs: number) => Promise<unknown>): Promise<void>;
}

export class OnDemand<Started extends Part> {
  readonly #startDeadlineMs: number;
  readonly #start: () => Promise<Started>;
  readonly #warn: (error: unknown) => void;
  readonly #requests = new Set<Promise<unknown>>();
  #starting: Promise<void> | undefined;
  #started: Started | undefined;
  #isStopped = false;

  /** `startDeadlineMs` is how long a request waits for the start. */
  constructor(log: Log, startDeadlineMs: number, start: () => Promise<Started>) {
    this.#startDeadlineMs = startDeadlineMs;
    this.#start = start;
    this.#warn = warnSparingly(log, "Hookwell cannot start, so its requests get 503");
  }

  /** Runs one request. Resolves with undefined if the part cannot start, or has been stopped. */
  async use<Result>(work: (part: Started) => Promise<Result>): Promise<Result | undefined> {
    if (!this.#started && !this.#isStopped) {
      this.#starting ??= this.#tryToStart().finally(() => {
        this.#starting = undefined;
      });
      await settlesWithin(this.#startDeadlineMs, this.#starting);
    }
    if (!this.#started || this.#isStopped) return undefined;
    const request = work(this.#started);
    this.#requests.add(request);
    return request.finally(() => this.#requests.delete(request));
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#starting;
    await this.#stopStarted();
  }

  async #tryToStart(): Promise<void> {
    try {
      this.#started = await this.#start();
      this.#started.failed
        .catch((error) => {
          this.#warn(error);
          return this.#stopStarted();
        })
        .catch(this.#warn);
    } catch (error) {
      this.#warn(error);
    }
  }

  async #stopStarted(): Promise<void> {
    const part = this.#started;
    this.#started = undefined;
    await part?.stop((graceMs) => settlesWithin(graceMs, Promise.allSettled(this.#requests)));
  }
}
