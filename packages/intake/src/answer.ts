import { setTimeout as sleep } from "node:timers/promises";
import { pathOf } from "@hookwell/core";
import { clockMs, endSpan, startDeliverySpan, traceparentOf } from "@hookwell/service";
import { answerProbe, type Outcome } from "./accept.ts";
import type { Endpoint } from "./endpoints.ts";
import { createFloodDetector, FLOOD_HOLD_MS } from "./flood-detector.ts";
import type { Metrics } from "./metrics.ts";
import { type IncomingRequest, type ReceiveParts, receive } from "./receive.ts";
import * as replies from "./replies.ts";
import type { SourceFaults } from "./source-faults.ts";

export interface AnswerParts extends ReceiveParts {
  endpoints: ReadonlyMap<string, Endpoint>;
  faults: SourceFaults;
  metrics: Metrics | undefined;
  stopping: AbortSignal;
  beforeReply?(outcome: Outcome, elapsedMs: number): Promise<void>;
  onOutcome?(source: string, outcome: Outcome): void;
}

/** Returns the function that finds a request's endpoint, receives the request, counts it and chooses the reply. */
export function createAnswerer(parts: AnswerParts): (request: IncomingRequest) => Promise<replies.Answer> {
  const isFlood = createFloodDetector();
  const byPath = new Map([...parts.endpoints.values()].map((endpoint) => [pathOf(endpoint.source), endpoint]));

  return async (request) => {
    const endpoint = byPath.get(request.source);
    if (!endpoint || (request.tenant !== undefined && !endpoint.tenants)) return replies.UNKNOWN_SOURCE;
    const { name, provider } = endpoint.source;
    const takesGet = provider.handshake?.get !== undefined;
    if (request.method !== "POST" && !(takesGet && request.method === "GET")) {
      const { method, query, headers } = request;
      const probed = answerProbe(endpoint.source, { method, query, headers, body: Buffer.alloc(0) });
      return probed ?? replies.methodNotAllowed(takesGet ? "GET, POST" : "POST");
    }
    if (parts.stopping.aborted) return replies.STOPPING;

    const startedAt = performance.now();
    const span = startDeliverySpan(name);
    const outcome = await receive(parts, endpoint, request, traceparentOf(span));
    endSpan(span, outcome?.kind ?? "aborted", outcome?.kind === "unavailable");
    if (!outcome) return replies.NOT_STORED;
    const elapsedMs = performance.now() - startedAt;
    parts.tally.count(name, outcome);
    parts.metrics?.count(name, outcome, elapsedMs / 1000);
    parts.faults.note(name, outcome, clockMs());
    parts.onOutcome?.(name, outcome);
    if (parts.beforeReply) await parts.beforeReply(outcome, elapsedMs);
    const reply = replies.answerFor(outcome, endpoint.source);
    if ((reply.status === 401 || reply.status === 404) && isFlood(performance.now())) await sleep(FLOOD_HOLD_MS);
    return reply;
  };
}
