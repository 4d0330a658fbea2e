// Starts and stops parts of Hookwell together. Ingest, a worker, admin and alerts each take a Lifecycle, and register
// their ports, loops and clean-up with it. Every way of running Hookwell is a choice of parts on a Lifecycle.
import { setMaxListeners } from "node:events";
import { isSetupError } from "@hookwell/core";
import type { Registry } from "prom-client";
import type { Health } from "./health.ts";
import { type Address, type Fetch, listen } from "./listen.ts";
import { type BackgroundLoop, type LoopOptions, loop, retryUntilSuccess } from "./loop.ts";

/** Requests in progress get this share of `shutdownMs`. The rest is for last writes and for closing connections. */
const DRAIN_SHARE = 0.7;

export class Lifecycle {
  /** Rejects with a SetupError that is found after start-up, for example because Postgres was unreachable at first. */
  readonly failed: Promise<never>;
  readonly #stopping = new AbortController();
  readonly #drains: ((graceMs: number) => Promise<unknown>)[] = [];
  readonly #stops: (() => Promise<unknown>)[] = [];
  readonly #cleanUps: (() => unknown)[] = [];
  #fail: (error: unknown) => void = () => {};
  #drained: Promise<unknown> | undefined;
  #stopped: Promise<void> | undefined;

  constructor() {
    setMaxListeners(0, this.stopping);
    this.failed = new Promise((_, reject) => {
      this.#fail = reject;
    });
    this.failed.catch(() => {});
  }

  /** Aborted as soon as `stop` is called. From then on, parts fail readiness and take no new work. */
  get stopping(): AbortSignal {
    return this.#stopping.signal;
  }

  /** Starts parts. If that fails, it stops whatever has started, and then throws. */
  async start<Result>(startParts: (lifecycle: Lifecycle) => Promise<Result>): Promise<Result> {
    try {
      return await startParts(this);
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  /**
   * Runs a part's set-up, and throws if it fails with a SetupError. After any other failure, such as an unreachable
   * server, the part starts anyway and the set-up is retried in the background.
   */
  async setUpOrKeepTrying(setUp: () => Promise<void>, onError: LoopOptions["onError"]): Promise<void> {
    const signal = this.stopping;
    await setUp().catch((error) => {
      if (isSetupError(error)) throw error;
      retryUntilSuccess({ signal, onError }, setUp).catch((last) => signal.aborted || this.#fail(last));
    });
  }

  /** Repeats each loop until `stop` is called. Resolves once all of them have ended. */
  repeat(loops: readonly BackgroundLoop[], onError: LoopOptions["onError"]): Promise<unknown> {
    return Promise.all(loops.map(({ everyMs, runOnce }) => loop({ everyMs, signal: this.stopping, onError }, runOnce)));
  }

  /** Serves requests until `drain`. Returns the URL. */
  async listen(fetch: Fetch, address: Address, options?: { drainsRequests: boolean }): Promise<string> {
    const { url, close } = await listen(fetch, address, options);
    this.onDrain(close);
    return url;
  }

  /** Serves health checks and metrics until the parts have stopped, if there is a port for them. Returns the URL. */
  async listenForOps({ opsPort, host }: { opsPort?: number; host?: string }, health: Health, registry: Registry) {
    if (opsPort === undefined) return undefined;
    const { opsRoutes } = await import("./ops-routes.ts");
    const { url, close } = await listen(opsRoutes(health, registry).fetch, { port: opsPort, host });
    this.afterStop(() => close(0));
    return url;
  }

  /** Registers a way in for requests. `end` gives those in progress `graceMs` to finish. */
  onDrain(end: (graceMs: number) => Promise<unknown>): void {
    this.#drains.push(end);
  }

  /** Ends the requests in progress. A part that answers requests waits for this before it closes its connections. */
  drain(shutdownMs: number): Promise<unknown> {
    this.#drained ??= Promise.all(this.#drains.map((end) => end(shutdownMs * DRAIN_SHARE)));
    return this.#drained;
  }

  /** All parts stop at the same time, so that each may use the whole of `shutdownMs`. */
  onStop(stopPart: () => Promise<unknown>): void {
    this.#stops.push(stopPart);
  }

  /** For what must outlast the parts. These steps run one after another, the newest first. */
  afterStop(cleanUp: () => unknown): void {
    this.#cleanUps.unshift(cleanUp);
  }

  /** A step that fails does not keep the others from running. A second call waits for the first. */
  stop(): Promise<void> {
    this.#stopped ??= this.#cleanUps.reduce<Promise<void>>((before, next) => before.finally(next), this.#stopParts());
    return this.#stopped;
  }

  async #stopParts(): Promise<void> {
    this.#stopping.abort();
    const stops = this.#stops.map((stopPart) => stopPart());
    await Promise.allSettled(stops);
    await Promise.all(stops);
  }
}
