import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { endSpan, type Health, healthRoutes, startDeliverySpan, traceparentOf } from "@hookwell/service";
import { Hono } from "hono";
import type { Outcome } from "./accept.ts";
import type { Endpoint } from "./endpoints.ts";
import { FLOOD_HOLD_MS, floodGauge } from "./flood-gauge.ts";
import { NOT_STORED, type ReceiveParts, receive } from "./receive.ts";
import * as replies from "./replies.ts";

export interface AppParts extends ReceiveParts {
  endpoints: ReadonlyMap<string, Endpoint>;
  health: Health;
  stopping: AbortSignal;
  onOutcome?(source: string, outcome: Outcome): void;
  onError(error: unknown): void;
}

function answerFor(outcome: Outcome): replies.Answer {
  if (outcome.kind === "rejected") return replies.refused(outcome.refusal);
  if (outcome.kind === "unavailable") return outcome.cause === "full" ? replies.FULL : replies.NOT_STORED;
  return outcome.reply ?? (outcome.kind === "accepted" ? replies.ACCEPTED : replies.DUPLICATE);
}

export function createApp(parts: AppParts): Hono<{ Bindings: HttpBindings }> {
  const isFlood = floodGauge();

  async function answer(endpoint: Endpoint | undefined, incoming: IncomingMessage): Promise<replies.Answer> {
    if (!endpoint) return replies.UNKNOWN_SOURCE;
    const takesGet = endpoint.source.provider.handshake?.get !== undefined;
    if (incoming.method !== "POST" && !(takesGet && incoming.method === "GET")) {
      return replies.methodNotAllowed(takesGet ? "GET, POST" : "POST");
    }
    if (parts.stopping.aborted) return replies.STOPPING;

    const { name } = endpoint.source;
    const startedAt = performance.now();
    const span = startDeliverySpan(name);
    const outcome = await new Promise<Outcome | undefined>((resolve) => {
      const giveUp = () => resolve(NOT_STORED);
      receive(parts, endpoint, { incoming, trace: traceparentOf(span), onDeadline: giveUp }).then(resolve, (error) => {
        parts.onError(error);
        giveUp();
      });
    });
    endSpan(span, outcome?.kind ?? "aborted", outcome?.kind === "unavailable");
    if (!outcome) return replies.NOT_STORED;
    parts.tally.count(name, outcome, (performance.now() - startedAt) / 1000);
    parts.onOutcome?.(name, outcome);
    const reply = answerFor(outcome);
    if (reply.status === 401 && isFlood(performance.now())) await sleep(FLOOD_HOLD_MS);
    return reply;
  }

  function respond(bindings: HttpBindings, reply: replies.Answer): Response {
    if (parts.stopping.aborted) bindings.outgoing.shouldKeepAlive = false;
    replies.send(bindings, reply);
    return RESPONSE_ALREADY_SENT;
  }

  return new Hono<{ Bindings: HttpBindings }>({ strict: false })
    .all("/webhooks/:source", async (c) =>
      respond(c.env, await answer(parts.endpoints.get(c.req.param("source")), c.env.incoming)),
    )
    .route("/", healthRoutes(parts.health))
    .notFound((c) => respond(c.env, replies.UNKNOWN_SOURCE));
}
