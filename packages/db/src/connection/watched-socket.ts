/**
 * Observes one connection of either driver, to detect what neither driver reports: that the session has become
 * read-only, or that a request has had no answer. It sends nothing.
 */

import type { Socket } from "node:net";
import { codedError } from "@hookwell/core";
import { followMessages } from "./messages.ts";

/** Tags of the protocol's messages. */
const [READY, ERROR, NOTICE, PARAMETER, BACKEND_KEY, PORTAL_SUSPENDED] = ["Z", "E", "N", "S", "K", "s"] as const;
const WATCHED = READY + ERROR + NOTICE + PARAMETER + BACKEND_KEY + PORTAL_SUSPENDED;

const STATUS_IDLE = "I".charCodeAt(0);
const READ_ONLY_PARAMETERS = ["in_hot_standby\0on\0", "default_transaction_read_only\0on\0"];

/** A read-only connection is kept this long, so that a long read-only period does not cause constant logins. */
const READ_ONLY_KEPT_MS = 1000;

export interface SocketEvents {
  /** The host may no longer be the right one. */
  onRouteInDoubt(): void;
  onDiskFull(): void;
}

export class WatchedSocket {
  readonly #socket: Socket;
  readonly #events: SocketEvents;
  readonly openedAt = performance.now();
  /** The backend's process id, once logged in. */
  pid: number | undefined;
  /** When bytes last moved in either direction, as seen by `poll`. */
  quietSince = this.openedAt;
  #bytesMoved = 0;
  #writtenWhenReady = 0;
  #isLoggedIn = false;
  #inTransaction = false;
  #readOnlySince: number | undefined;
  #failedToWrite = false;

  constructor(socket: Socket, events: SocketEvents) {
    this.#socket = socket;
    this.#events = events;
    const follow = followMessages(WATCHED, (tag, body) => this.#onMessage(tag, body));
    const push = socket.push.bind(socket);
    // Unlike a `data` listener, this sees each chunk first, and can keep it from the driver.
    socket.push = (chunk: Buffer | null) => {
      if (chunk) follow(chunk);
      if (socket.destroyed) return false;
      // Under load, `poll` might never find a read-only connection idle. The driver still gets the server's error.
      const needsReplacing = this.#failedToWrite && this.#needsReplacing();
      const wantsMore = push(chunk);
      if (needsReplacing) this.#replace();
      return wantsMore;
    };
  }

  /** Bytes sent since the last complete reply. */
  get unansweredBytes(): number {
    return this.#isLoggedIn ? this.#socket.bytesWritten - this.#writtenWhenReady : 0;
  }

  /** Whether closing it now would disturb nothing. */
  get isIdle(): boolean {
    return this.#isLoggedIn && !this.#inTransaction && this.unansweredBytes === 0;
  }

  /**
   * Whether the driver has ended the session. It then waits for the server to close, and still occupies a pool slot.
   */
  get isEnding(): boolean {
    return this.#socket.writableEnded;
  }

  /** Called a few times a second, which is cheaper than reading the clock for each message. */
  poll(now: number): void {
    const moved = this.#socket.bytesRead + this.#socket.bytesWritten;
    if (moved !== this.#bytesMoved) this.quietSince = now;
    this.#bytesMoved = moved;
    if (this.#needsReplacing()) this.#replace();
  }

  /** Destroys the socket. The driver fails its active query with this code as the cause, and reconnects when needed. */
  destroy(code: string, message: string): void {
    this.#socket.destroy(codedError(code, message));
  }

  #needsReplacing(): boolean {
    return (
      this.#readOnlySince !== undefined && this.isIdle && performance.now() - this.#readOnlySince > READ_ONLY_KEPT_MS
    );
  }

  #replace(): void {
    this.#events.onRouteInDoubt();
    this.destroy("25006", "The connection was read-only, and is being replaced.");
  }

  #onMessage(tag: string, body: Buffer): void {
    if (tag === READY) this.#onReady(body[0] !== STATUS_IDLE);
    else if (tag === PORTAL_SUSPENDED) this.#onReady(true);
    else if (tag === BACKEND_KEY) this.pid = body.readInt32BE(0);
    else if (tag === ERROR) this.#onError(body);
    else if (tag === NOTICE) this.#onNotice(body);
    else if (READ_ONLY_PARAMETERS.includes(body.toString())) this.#readOnlySince ??= performance.now();
  }

  #onReady(inTransaction: boolean): void {
    this.#isLoggedIn = true;
    this.#inTransaction = inTransaction;
    this.#writtenWhenReady = this.#socket.bytesWritten;
  }

  #onError(fields: Buffer): void {
    if (!this.#isLoggedIn) this.#events.onRouteInDoubt();
    if (fields.includes("\0C53100\0")) this.#events.onDiskFull();
    if (!fields.includes("\0C25006\0")) return;
    this.#readOnlySince ??= performance.now();
    this.#failedToWrite = true;
  }

  /**
   * When a timeout cancels a commit that is waiting for a synchronous standby, Postgres only warns, and then reports
   * success. A failover would lose that commit, so the driver must not see the success.
   */
  #onNotice(fields: Buffer): void {
    if (!fields.includes("\0RSyncRepWaitForLSN\0")) return;
    this.destroy("COMMIT_NOT_REPLICATED", "The synchronous standby did not confirm a commit.");
  }
}
