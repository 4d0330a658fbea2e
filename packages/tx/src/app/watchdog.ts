// Finds the connections of the app's own client that the network has dropped without closing them. A timeout cannot be
// used, because a handler may run a slow query. But a live server answers BEGIN at once, and for any other request,
// another connection can ask the server whether that session is working. If the pool has none left to ask with, the
// sessions that are between queries get a ping, and a silent one then makes room.
//
// The risk is to close a live connection that the app is using. So one that carries no transaction of Hookwell's is
// closed only on proof: the server does nothing for this user, or it has answered a later BEGIN, which a pooler that is
// only busy would not have done.
//
// Time is counted in ticks, so that a process which was frozen reads its answers before it judges anything.
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { awaitingSocket, opening, requester, type Traffic, tapSockets, unanswered } from "./socket-tap.ts";

const TICK_MS = 250;
const SUSPECT_TICKS = 10;
/** A serverless database may have to start first. */
const LOGIN_TICKS = 24;
const ASK_EVERY_TICKS = 8;
/** A large request may still be travelling. This allows 1 MB a second. */
const BYTES_PER_TICK = 250_000;
/** A question that has had no answer for this long may be waiting for a connection. */
const PING_AFTER_MS = 1000;
/** Time for a reply that was already on its way when the server was asked. */
const GRACE_MS = 300;

/** Closes a socket in such a way that its driver notices. */
type Cut = (socket: Socket) => void;

let sessionsMade = 0;

/** One of Hookwell's transactions on the client, from the request for a connection until its end. */
export class Session {
  /** A claim's token, if the session is an attempt's. */
  readonly token: string | undefined;
  /** Goes in a comment before the first statement, by which its socket is found. */
  readonly name = `hookwell-${++sessionsMade}`;
  /** Unknown until the first statement is sent, and for a driver that does not use a socket of this process. */
  socket: Socket | undefined;
  isOpen = false;
  /** Set while a handler has the session. It sends nothing if the handler is known to be in a query. */
  ping: (() => void) | undefined;
  /** It ends without having done anything, so a live server answers each of its requests at once. */
  isEmpty = false;
  readonly requestedAt = performance.now();
  waitedTicks = 0;
  wasSilent = false;
  readonly #cut: Cut;

  constructor(cut: Cut, token?: string) {
    this.#cut = cut;
    this.token = token;
  }

  /** The client then fails its query, and opens another connection. */
  disconnect(): void {
    if (this.socket) this.#cut(this.socket);
  }
}

export interface WatchdogParts {
  /** Asks the server, through another connection of the client. */
  isWorking(token: string | undefined): Promise<boolean>;
  onSilence(): void;
  cut: Cut;
}

const addressOf = ({ remoteAddress, remotePort }: Socket) => `${remoteAddress}:${remotePort}`;

const isSuspect = (state: Traffic | undefined) =>
  state !== undefined &&
  state.quietTicks >=
    (state.request === "login" ? LOGIN_TICKS : SUSPECT_TICKS) + state.unansweredBytes / BYTES_PER_TICK;

const watchdogs = new Set<Watchdog>();
let timer: NodeJS.Timeout | undefined;

function tickAll(): void {
  for (const socket of opening) if (socket.destroyed || !unanswered(socket)?.request) opening.delete(socket);
  for (const socket of new Set([...opening, ...[...watchdogs].flatMap(({ sockets }) => [...sockets])])) {
    const state = unanswered(socket);
    if (state) state.quietTicks++;
  }
  for (const watchdog of watchdogs) watchdog.tick();
  // Before Node 24, an enabled AsyncLocalStorage slows down every promise in the process.
  if (awaitingSocket.size === 0) requester.disable();
}

export class Watchdog {
  /** The open sockets that have carried one of the sessions, and so belong to this client. */
  readonly sockets = new Set<Socket>();
  readonly #parts: WatchdogParts;
  readonly #sessions = new Set<Session>();
  readonly #addresses = new Set<string>();
  readonly #stopTapping = tapSockets();
  #ticksUntilAsking = 0;
  /** When the newest session that has opened was requested. */
  #answeredUntil = 0;

  constructor(parts: WatchdogParts) {
    this.#parts = parts;
    watchdogs.add(this);
    timer ??= setInterval(tickAll, TICK_MS).unref();
  }

  /** Returns the function to call when the session has ended. */
  watch(session: Session): () => void {
    const found = (socket: Socket) => {
      awaitingSocket.delete(session.name);
      session.socket = socket;
      if (this.sockets.has(socket)) return;
      this.sockets.add(socket.once("close", () => this.sockets.delete(socket)));
      this.#addresses.add(addressOf(socket));
    };
    this.#sessions.add(session);
    awaitingSocket.set(session.name, found);
    return () => {
      this.#sessions.delete(session);
      awaitingSocket.delete(session.name);
    };
  }

  tick(): void {
    const waiting = [...this.#sessions].filter((session) => !session.isOpen);
    for (const session of waiting) session.waitedTicks++;
    const overdue = waiting.filter((session) => session.waitedTicks >= SUSPECT_TICKS);
    for (const socket of opening) {
      const state = unanswered(socket);
      if (state && isSuspect(state) && this.#isDeadOpening(socket, state, overdue)) this.#drop(socket);
    }

    const suspects = [...this.sockets].filter((socket) => !socket.destroyed && isSuspect(unanswered(socket)));
    // postgres.js keeps a place in its pool for a connection that it has ended, until the server closes it too.
    for (const socket of suspects) if (socket.writableEnded) this.#parts.cut(socket);
    for (const socket of suspects) if (this.#sessionOn(socket)?.isEmpty) this.#drop(socket);
    if (--this.#ticksUntilAsking > 0 || this.#sessions.size === 0 || suspects.length === 0) return;
    this.#ticksUntilAsking = Number.POSITIVE_INFINITY;
    this.#investigate(suspects).then(
      () => (this.#ticksUntilAsking = ASK_EVERY_TICKS),
      () => (this.#ticksUntilAsking = 0),
    );
  }

  async #investigate(suspects: Socket[]): Promise<void> {
    const stalled: [Socket, Traffic][] = [];
    for (const socket of suspects) {
      const state = unanswered(socket);
      if (!state || socket.destroyed) continue;
      const pinging = setTimeout(() => this.#pingIdleSessions(), PING_AFTER_MS).unref();
      const asking = this.#parts.isWorking(this.#sessionOn(socket)?.token);
      if (!(await asking.finally(() => clearTimeout(pinging)))) stalled.push([socket, state]);
    }
    if (stalled.length > 0) await sleep(GRACE_MS).then(() => new Promise(setImmediate));
    for (const [socket, state] of stalled) if (!socket.destroyed && unanswered(socket) === state) this.#drop(socket);
  }

  #pingIdleSessions(): void {
    for (const { socket, ping } of this.#sessions) if (socket && !unanswered(socket)) ping?.();
  }

  /** Each of the overdue sessions accounts for one socket, and is then removed from the list. */
  #isDeadOpening(socket: Socket, { request, requestedAt, requestedBy }: Traffic, overdue: Session[]): boolean {
    const isKnown = this.sockets.has(socket);
    if (isKnown && (request === "ping" || requestedAt < this.#answeredUntil)) return true;
    if (!isKnown && [...watchdogs].some((other) => other.sockets.has(socket))) return false;
    // A connection that only the app has used so far can be known only by its server.
    const mayBeOurs = this.#addresses.size > 0 ? this.#addresses.has(addressOf(socket)) : request === "login";
    if (!mayBeOurs || overdue.length === 0) return false;
    if (requestedAt < this.#answeredUntil) return true;
    const at = overdue.findIndex((session) =>
      request === "login" ? requestedAt >= session.requestedAt : session.name === requestedBy,
    );
    return at >= 0 && overdue.splice(at, 1).length > 0;
  }

  /** Call it when a session's first statement has been answered. */
  noteAnswer({ requestedAt }: Session): void {
    this.#answeredUntil = Math.max(this.#answeredUntil, requestedAt);
  }

  #sessionOn(socket: Socket): Session | undefined {
    return [...this.#sessions].findLast((session) => session.socket === socket);
  }

  #drop(socket: Socket): void {
    const session = this.#sessionOn(socket);
    if (session) session.wasSilent = true;
    this.#parts.cut(socket);
    this.#parts.onSilence();
  }

  close(): void {
    if (watchdogs.delete(this)) this.#stopTapping();
    if (watchdogs.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  }
}
