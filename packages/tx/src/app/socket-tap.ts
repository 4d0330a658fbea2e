// Finds the sockets behind the app's own client. No client gives up on a silent connection by default, and Prisma and
// Kysely keep their connections private, so the only way to replace one is to close its socket. This watches what the
// process writes to its sockets, and changes none of it. It is in place only while a worker has such a client.
import { AsyncLocalStorage } from "node:async_hooks";
import { Socket } from "node:net";

export interface Traffic {
  /** The socket's `bytesRead` at its last write. While they are equal, that write has had no answer. */
  readAtWrite: number;
  unansweredBytes: number;
  /** For how many of the watchdog's ticks that has been so. */
  quietTicks: number;
  /** Set if the oldest unanswered write is one that a live server answers at once. */
  request: "begin" | "login" | "ping" | undefined;
  /** When that request was written. */
  requestedAt: number;
  /** The name of the session in whose async context it was written. */
  requestedBy: string | undefined;
}

const BEGIN = "(?:begin|start transaction|set transaction)[ a-z,]*;?";
/** A query or a Parse message of Postgres, or a query of MySQL, with nothing in it but BEGIN. */
const BEGINS = new RegExp(`^(?:(?:Q.{4}|P.{4}\\w*\\0)${BEGIN}\\0|.{4}\\x03(?:\\0\\x01)?${BEGIN}$)`, "is");
/** Postgres's start-up message, or its request for TLS. MySQL's server speaks first, and its clients limit that wait. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the bytes of the protocol
const LOGINS = /^\0\0..(?:\0\x03\0.[a-z]|\x04\xd2\x16\/)/s;
/** Marks a statement that does nothing. */
export const PING_MARK = "/* hookwell-ping */";
/** MySQL never answers these. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: likewise
const CLOSES_STATEMENTS = /^(?:\x05\0\0\0\x19.{4})+.{0,6}$/s;
const NAMED = /\/\* (hookwell-\d+) \*\//;

/** All of those are at the start of a write. */
const READ_BYTES = 96;

const traffic = new WeakMap<Socket, Traffic>();

/** The sockets whose last request was one that a live server answers at once. */
export const opening = new Set<Socket>();

/** By session name, who wants to know the socket that carries `withName(name, …)`. */
export const awaitingSocket = new Map<string, (socket: Socket) => void>();

/** A client writes its BEGIN by itself, so only the async context tells Hookwell's BEGIN from the app's. */
export const requester = new AsyncLocalStorage<string>();

export const withName = (name: string, statement: string) => `/* ${name} */ ${statement}`;

/** Undefined unless the socket is waiting for an answer. */
export function unanswered(socket: Socket): Traffic | undefined {
  const state = traffic.get(socket);
  return state?.readAtWrite === socket.bytesRead ? state : undefined;
}

function promptRequestIn(start: string): Traffic["request"] {
  if (BEGINS.test(start)) return "begin";
  if (LOGINS.test(start)) return "login";
  return start.includes(PING_MARK) ? "ping" : undefined;
}

function onWrite(socket: Socket, chunk: Buffer): void {
  const start = chunk.toString("latin1", 0, READ_BYTES);
  if (awaitingSocket.size > 0) awaitingSocket.get(NAMED.exec(start)?.[1] ?? "")?.(socket);
  if (CLOSES_STATEMENTS.test(start)) return;
  const waiting = unanswered(socket);
  if (waiting) {
    waiting.unansweredBytes += chunk.length;
    return;
  }
  const request = promptRequestIn(start);
  traffic.set(socket, {
    readAtWrite: socket.bytesRead,
    unansweredBytes: chunk.length,
    quietTicks: 0,
    request,
    requestedAt: request ? performance.now() : 0,
    requestedBy: request && requester.getStore(),
  });
  if (request) opening.add(socket);
}

let users = 0;
let removeTap = () => {};

/** Returns the function that stops watching. */
export function tapSockets(): () => void {
  if (users++ === 0) {
    const { write } = Socket.prototype;
    function tapped(this: Socket, ...args: unknown[]): boolean {
      if (users > 0 && Buffer.isBuffer(args[0])) onWrite(this, args[0]);
      return Reflect.apply(write, this, args);
    }
    Socket.prototype.write = tapped;
    removeTap = () => {
      // Another library may have wrapped it since.
      if (Socket.prototype.write === tapped) Socket.prototype.write = write;
      opening.clear();
      requester.disable();
    };
  }
  return () => {
    if (--users === 0) removeTap();
  };
}
