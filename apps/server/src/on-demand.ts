// A part of Hookwell that starts when it is first needed. A standalone process exits on a set-up error, but this
// process belongs to the app. So the part stops alone, and the next request or call tries to start it again.

import { Lifecycle, settlesWithin } from "@hookwell/service";

export class OnDemand<Part> {
  readonly #open: (lifecycle: Lifecycle) => Promise<Part>;
  readonly #warn: (error: unknown) => void;
  readonly #requests = new Set<Promise<unknown>>();
  #lifecycle: Lifecycle | undefined;
  #starting: Promise<void> | undefined;
  #part: Part | undefined;
  #isStopped = false;

  /** `warn` gets the failures that no caller of `start` is waiting for. */
  constructor(warn: (error: unknown) => void, open: (lifecycle: Lifecycle) => Promise<Part>) {
    this.#warn = warn;
    this.#open = open;
  }

  /** Undefined unless it is running. */
  get current(): Part | undefined {
    return this.#part;
  }

  /** Starts the part, unless it is starting or running. */
  start(): Promise<void> {
    this.#starting ??= this.#startAnew().catch((error) => {
      this.#starting = undefined;
      throw error;
    });
    return this.#starting;
  }

  /** Starts the part, and rejects if it cannot start. Resolves with undefined if it has been stopped. */
  async get(): Promise<Part | undefined> {
    if (!this.#isStopped) await this.start();
    return this.#isStopped ? undefined : this.#part;
  }

  /** Runs one request. Resolves with undefined if the part does not start within `startMs`, or has been stopped. */
  async use<Result>(startMs: number, work: (part: Part) => Promise<Result>): Promise<Result | undefined> {
    if (!this.#part && !this.#isStopped) await settlesWithin(startMs, this.start().catch(this.#warn));
    if (!this.#part || this.#isStopped) return undefined;
    const request = work(this.#part);
    this.#requests.add(request);
    return request.finally(() => this.#requests.delete(request));
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#starting?.catch(() => {});
    await this.#lifecycle?.stop();
  }

  async #startAnew(): Promise<void> {
    const lifecycle = new Lifecycle();
    lifecycle.onDrain((graceMs) => settlesWithin(graceMs, Promise.allSettled(this.#requests)));
    this.#part = await lifecycle.start(this.#open);
    this.#lifecycle = lifecycle;
    lifecycle.failed
      .catch((error) => {
        this.#warn(error);
        this.#part = undefined;
        this.#starting = undefined;
        return lifecycle.stop();
      })
      .catch(this.#warn);
  }
}
