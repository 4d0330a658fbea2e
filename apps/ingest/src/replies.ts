import type { HttpBindings } from "@hono/node-server";
import { HIGHEST_MAX_BODY_BYTES, type Refusal } from "@hookwell/core";

export interface Answer {
  status: number;
  headers?: Record<string, string>;
  body?: string;
}

const json = (status: number, body: object, headers?: Record<string, string>): Answer => ({
  status,
  headers: { "content-type": "application/json", ...headers },
  body: JSON.stringify(body),
});

const unavailable = (detail: string) => json(503, { code: "unavailable", detail }, { "retry-after": "5" });

export const ACCEPTED = json(200, { status: "accepted" });
export const DUPLICATE = json(200, { status: "duplicate" });
export const NOT_STORED = unavailable("The delivery could not be stored. Send it again.");
export const FULL = unavailable("Too many deliveries are in flight. Send this one again.");
export const STOPPING = unavailable("This server is stopping. Send the delivery again.");
export const UNKNOWN_SOURCE = json(404, {
  code: "unknown_source",
  detail: "No source is at this path. Deliveries go to /webhooks/<source>.",
});

export function methodNotAllowed(allow: string): Answer {
  return json(405, { code: "method_not_allowed", detail: `This source takes ${allow}.` }, { allow });
}

export function refused({ code, detail }: Refusal): Answer {
  return json(code === "body_too_large" ? 413 : 401, { code, detail });
}

const MAX_DISCARDED_BYTES = 2 * HIGHEST_MAX_BODY_BYTES;

/** Writes straight to the socket, which spares the hot path a Response object. */
export function send({ incoming, outgoing }: HttpBindings, { status, headers, body = "" }: Answer): void {
  outgoing.writeHead(status, status === 204 ? headers : { ...headers, "content-length": Buffer.byteLength(body) });
  if (incoming.complete) {
    outgoing.end(body);
    return;
  }
  // Closing on a sender that is still writing resets the connection, and it would never read this reply.
  outgoing.write(body);
  let discarded = 0;
  incoming.on("end", () => outgoing.end()).resume();
  incoming.on("data", (chunk: Buffer) => {
    discarded += chunk.length;
    if (discarded > MAX_DISCARDED_BYTES) incoming.destroy();
  });
}
