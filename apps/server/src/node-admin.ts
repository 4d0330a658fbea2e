// Serves one of admin's requests from Node's own objects. It is loaded on first use, because no delivery needs it.
import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { headersOf } from "@hookwell/ingest";
import type { RequestParts } from "./routes.ts";

/** `kept` is the body, if the host has read it already. */
export function answerAsRequest(
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  kept: Buffer | undefined,
  answer: (request: RequestParts) => Promise<Response>,
): Promise<void> {
  // The listener would take `rawHeaders`, which serverless-http leaves empty, and which lacks what the app has changed.
  const headers = headersOf(incoming) as Record<string, string>;
  const listener = getRequestListener(
    (request) => {
      const { url, method, signal } = request;
      return answer({ url, method, signal, headers, body: kept ?? request.body });
    },
    { overrideGlobalObjects: false },
  );
  return listener(incoming, outgoing);
}
