/**
 * PgBouncer 1.18 and 1.19.0 exit if a client closes a cancel request's connection before they have passed the request on.
 * postgres.js closes its half as it writes the request, and the rest after `cancel_timeout`. Here the server closes first,
 * as it does for psql. That close is also the driver's proof that the request can no longer hit a later query.
 */
import type { Socket } from "node:net";

/** The start of the protocol's CancelRequest message: its length, and a fixed code. */
const CANCEL_REQUEST = Buffer.from([0, 0, 0, 16, 0x04, 0xd2, 0x16, 0x2e]);

/** Longer than the 15 seconds for which PgBouncer tries to reach Postgres. */
const GIVE_UP_MS = 60_000;

const isCancelRequest = (data: unknown): data is Buffer =>
  data instanceof Uint8Array && CANCEL_REQUEST.equals(data.subarray(0, CANCEL_REQUEST.length));

/** If the driver uses this socket for a cancel request, only the server or a long timeout can close it. */
export function leaveOpenAfterCancel(socket: Socket): Socket {
  const end = socket.end.bind(socket) as (...args: unknown[]) => Socket;
  const destroy = socket.destroy.bind(socket);
  socket.end = (...args: unknown[]) => {
    const [data] = args;
    if (!isCancelRequest(data)) return end(...args);
    const timer = setTimeout(destroy, GIVE_UP_MS).unref();
    socket.once("close", () => clearTimeout(timer));
    // Node calls this too, after an error or the server's close.
    socket.destroy = (error) => (error || socket.readableEnded ? destroy(error) : socket.unref());
    socket.write(data);
    return socket;
  };
  return socket;
}
