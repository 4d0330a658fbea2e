// Keeps all of a process's connections on the current primary. One loop probes each second, however many queues there
// are. When a probe fails, the loop destroys every socket, because after a failover or a silent network drop an idle
// connection cannot tell that it is useless. The clients then wait here, at no cost, until a primary is found again.

import { EventEmitter, once } from "node:events";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { codedError, SetupError } from "@hookwell/core";
import type { Redis } from "ioredis";
import { COMMAND_TIMEOUT_MS } from "../backend.ts";
import { explain, isRefusingWrites, tagWithCode, tooManyClients } from "./errors.ts";
import { findPrimary, isSameAddress, type Primary } from "./find-primary.ts";
import { probe, withDeadline } from "./probe.ts";
import { openSocket, type SocketSource } from "./socket.ts";
import type { RedisSettings } from "./url.ts";

const PROBE_EVERY_MS = 1000;
const SEARCH_AGAIN_MS = 5000;

/** Long enough for hundreds of TLS handshakes at once, and short enough to recover within 15 s. */
const LOGIN_TIMEOUT_MS = COMMAND_TIMEOUT_MS * 3;

export class PrimaryMonitor implements SocketSource {
  /** Resolves with the start of every key, once a server has shown whether it is part of a cluster. */
  readonly prefix: Promise<string>;
  /** Resolves when the first probe has passed or anything has failed. */
  readonly firstOutcome: Promise<unknown>;
  readonly #settings: RedisSettings;
  readonly #report: (error: Error) => void;
  readonly #events = new EventEmitter().setMaxListeners(0);
  readonly #closing = new AbortController();
  readonly #watched: Redis[] = [];
  /** Each open socket, with the timer that ends it unless its client logs in. */
  readonly #sockets = new Map<Socket, NodeJS.Timeout>();
  #current: Primary | undefined;
  #last: Primary | undefined;
  #logins = 0;
  #refusedAt = Number.NEGATIVE_INFINITY;
  #problem: Error = codedError("ETIMEDOUT", "Redis has not answered yet.");

  constructor(settings: RedisSettings, report: (error: Error) => void) {
    this.#settings = settings;
    this.#report = report;
    this.prefix = once(this.#events, "found").then(([primary]) => primary.prefix);
    this.firstOutcome = once(this.#events, "outcome");
    void this.#run();
  }

  /** Adds a client to those that are probed. A blocking client cannot be: BullMQ replaces one that is overdue. */
  watch(client: Redis): void {
    this.#watched.push(client);
    client.on("error", () => {});
  }

  async open(signal: AbortSignal): Promise<Socket> {
    while (!this.#current) await once(this.#events, "found", { signal });
    const socket = openSocket(this.#settings, this.#current.address);
    this.#sockets.set(socket, setTimeout(() => socket.destroy(), LOGIN_TIMEOUT_MS).unref());
    // Redis sends this and hangs up, and ioredis then tries again without reporting anything.
    socket.once("data", (greeting) => {
      if (!greeting.includes("max number of clients")) return;
      this.#refusedAt = performance.now();
      this.#report(tooManyClients());
    });
    return socket.once("close", () => {
      clearTimeout(this.#sockets.get(socket));
      this.#sockets.delete(socket);
    });
  }

  onReady(socket: Socket): void {
    this.#logins++;
    clearTimeout(this.#sockets.get(socket));
  }

  /** Whether Redis has just refused a connection. A worker may then be idle, although every probe passes. */
  get isAtClientLimit(): boolean {
    return performance.now() - this.#refusedAt < 3000;
  }

  /** Probes every watched client now. Throws the reason if the queue cannot do its job. */
  async check(): Promise<void> {
    const primary = this.#current;
    if (!primary) throw this.#problem;
    async function probeOnceReady(client: Redis, prefix: string): Promise<void> {
      if (client.status !== "ready") await once(client, "ready");
      await probe(client, prefix);
    }
    await withDeadline(Promise.all(this.#watched.map((client) => probeOnceReady(client, primary.prefix))));
  }

  close(): void {
    this.#closing.abort();
    this.#dropConnections();
  }

  #dropConnections(): void {
    this.#current = undefined;
    for (const socket of this.#sockets.keys()) socket.destroy();
  }

  async #run(): Promise<void> {
    const { signal } = this.#closing;
    for (let failures = 1; !signal.aborted; failures++) {
      const turn = new AbortController();
      const stopTurn = () => turn.abort();
      signal.addEventListener("abort", stopTurn);
      try {
        const primary = await this.#find(turn.signal);
        this.#current = primary;
        this.#events.emit("found", primary);
        failures = 1;
        await Promise.race([this.#keepProbing(turn.signal), this.#waitForMove(primary, turn.signal)]);
      } catch (error) {
        if (!signal.aborted) this.#fail(error);
      }
      signal.removeEventListener("abort", stopTurn);
      stopTurn();
      this.#dropConnections();
      await sleep(Math.min(failures * 100, 1000), undefined, { signal }).catch(() => {});
    }
  }

  #fail(error: unknown): void {
    this.#problem = explain(error);
    this.#report(this.#problem);
    this.#events.emit("outcome");
  }

  async #find(signal: AbortSignal): Promise<Primary> {
    const primary = await findPrimary({ settings: this.#settings, signal }, this.#last);
    signal.throwIfAborted();
    if (this.#last && this.#last.prefix !== primary.prefix) {
      throw new SetupError(
        "Redis has turned cluster mode on or off, which renames the queue's keys. Restart Hookwell.",
      );
    }
    this.#last = primary;
    return primary;
  }

  /** Rejects when the connections must be replaced. */
  async #keepProbing(signal: AbortSignal): Promise<never> {
    for (;;) {
      const loginsBefore = this.#logins;
      try {
        await this.check();
      } catch (error) {
        // Hundreds of clients that connect at once can delay a probe. Dropping them would start that all over again.
        const isOnlyBusy = tagWithCode(error) === "ETIMEDOUT" && this.#logins > loginsBefore;
        if (!isOnlyBusy && !isRefusingWrites(error)) throw error;
        this.#fail(error);
      }
      this.#events.emit("outcome");
      await sleep(PROBE_EVERY_MS, undefined, { signal });
    }
  }

  /**
   * Resolves when the URL leads to another primary. A former primary may go on accepting writes, and processes that
   * stayed on it would never see the jobs of those that started later.
   */
  async #waitForMove({ address, peers }: Primary, signal: AbortSignal): Promise<void> {
    const isOnlyChoice = peers.length === 0 && isSameAddress(address, this.#settings.hosts[0]);
    if (isOnlyChoice) await once(signal, "abort");
    for (;;) {
      await sleep(SEARCH_AGAIN_MS, undefined, { signal });
      const found = await this.#find(signal).catch(() => undefined);
      if (found && !isSameAddress(found.address, address)) return;
    }
  }
}
