// Uses Node's own request and response objects, so that a delivery does not pay for creating a Request and a Response.
import type { IncomingMessage, ServerResponse } from "node:http";
import { type HeaderMap, HIGHEST_MAX_BODY_BYTES } from "@hookwell/core";
import type { Answer, BodyCollector, BodyProblem, IncomingRequest } from "@hookwell/intake";

const MAX_DISCARDED_BYTES = 2 * HIGHEST_MAX_BODY_BYTES;

function readBody(incoming: IncomingMessage, collector: BodyCollector): Promise<Buffer | BodyProblem> {
  if (incoming.destroyed || incoming.aborted) return Promise.resolve("aborted");
  return new Promise((resolve) => {
    const onData = (chunk: Buffer) => {
      const problem = collector.add(chunk);
      if (!problem) return;
      incoming.off("data", onData);
      resolve(problem);
    };
    incoming
      .on("data", onData)
      .on("end", () => resolve(collector.body))
      .on("close", () => resolve("aborted"))
      .resume();
  });
}

/** The query with its `?`, or an empty string. */
export const queryOf = (url: string) => (url.includes("?") ? url.slice(url.indexOf("?")) : "");

/** HTTP/2 lists the path and the host among the headers. They must not be stored so, because a query can hold a token. */
export function headersOf({ headers, httpVersionMajor }: IncomingMessage): HeaderMap {
  if (httpVersionMajor !== 2) return headers as HeaderMap;
  const entries = Object.entries({ host: headers[":authority"], ...headers });
  return Object.fromEntries(entries.filter(([name, value]) => value !== undefined && name[0] !== ":")) as HeaderMap;
}

export function fromNodeRequest(
  incoming: IncomingMessage,
  source: string,
  tenant: string | undefined,
): IncomingRequest {
  const { method = "POST", url = "" } = incoming;
  return {
    source,
    tenant,
    method,
    query: queryOf(url),
    headers: headersOf(incoming),
    readBody: (collector) => readBody(incoming, collector),
  };
}

export function sendAnswer(incoming: IncomingMessage, outgoing: ServerResponse, answer: Answer): void {
  const { status, headers, body = "" } = answer;
  outgoing.writeHead(status, status === 204 ? headers : { ...headers, "content-length": Buffer.byteLength(body) });
  if (incoming.complete || incoming.readableEnded || incoming.destroyed) {
    outgoing.end(body);
    return;
  }
  // Closing while the sender is still writing would reset the connection, and the sender would never read the reply.
  outgoing.write(body);
  let discarded = 0;
  incoming.on("end", () => outgoing.end()).resume();
  incoming.on("data", (chunk: Buffer) => {
    discarded += chunk.length;
    if (discarded > MAX_DISCARDED_BYTES) incoming.destroy();
  });
}
