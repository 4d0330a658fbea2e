import type { IncomingMessage } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Delivery, type HeaderMap, isRefusal, type Refusal, refuse, verifyDelivery } from "@hookwell/core";
import { endSpan, type Health, healthRoutes, startDeliverySpan, traceparentOf } from "@hookwell/service";
import { Hono } from "hono";
import { acceptDelivery, answerGetHandshake, type Outcome } from "./accept.ts";
import { COMMIT_DEADLINE_MS, type Commits } from "./commits.ts";
import type { Endpoint } from "./endpoints.ts";
import { type BodyBudget, readBody, type Share } from "./read-body.ts";
import type { RejectionKeeper } from "./rejection-keeper.ts";
import * as replies from "./replies.ts";
import type { Tally } from "./tally.ts";

export interface AppParts {
  endpoints: ReadonlyMap<string, Endpoint>;
  budget: BodyBudget;
  commits: Commits;
  rejections: RejectionKeeper;
  tally: Tally;
  health: Health;
  stopping: AbortSignal;
  onOutcome?(source: string, outcome: Outcome): void;
  onError(error: unknown): void;
}

const NOT_STORED: Outcome = { kind: "unavailable", cause: "not_stored" };

function answerFor(outcome: Outcome): replies.Answer {
  if (outcome.kind === "rejected") return replies.refused(outcome.refusal);
  if (outcome.kind === "unavailable") return outcome.cause === "full" ? replies.FULL : replies.NOT_STORED;
  return outcome.reply ?? (outcome.kind === "accepted" ? replies.ACCEPTED : replies.DUPLICATE);
}

/** The body stays in memory until its commit ends, which may be after the 503, so its share is held that long. */
function byDeadline(outcome: Promise<Outcome>, share: Share): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, COMMIT_DEADLINE_MS, NOT_STORED);
    outcome.then(resolve, reject).then(() => {
      clearTimeout(timer);
      share.release();
    });
  });
}

export function createApp(parts: AppParts): Hono<{ Bindings: HttpBindings }> {
  const { endpoints, budget, commits, rejections, tally } = parts;

  /** Undefined where the sender hung up. */
  async function receive(endpoint: Endpoint, incoming: IncomingMessage, trace: string | null) {
    const { source } = endpoint;
    const { method = "POST", url = "" } = incoming;
    const query = url.includes("?") ? url.slice(url.indexOf("?")) : "";
    if (method === "GET") return answerGetHandshake(endpoint, query);

    const receivedAtMs = Date.now();
    const share = budget.share();
    const { maxBodyBytes } = source.options;
    const body = await readBody(incoming, maxBodyBytes, share);
    const head = { method, query, headers: incoming.headers as HeaderMap };
    const reject = (refusal: Refusal, kept: Buffer | null): Outcome => {
      share.release();
      rejections.keep(source, refusal, { ...head, body: kept }, receivedAtMs);
      return { kind: "rejected", refusal };
    };
    if (body === "too_large") {
      return reject(refuse("body_too_large", `The body is over ${maxBodyBytes} bytes (maxBodyBytes).`), null);
    }
    if (typeof body === "string") {
      share.release();
      return body === "full" ? ({ kind: "unavailable", cause: "full" } satisfies Outcome) : undefined;
    }

    const delivery: Delivery = { ...head, body };
    let verdict: ReturnType<typeof verifyDelivery>;
    try {
      verdict = verifyDelivery(source, endpoint.keys, delivery, receivedAtMs);
    } catch (error) {
      share.release();
      throw error;
    }
    if (isRefusal(verdict)) return reject(verdict, body);
    tally.matched(source.name, verdict.matched, receivedAtMs);
    const outcome = await byDeadline(
      acceptDelivery(commits, source, { delivery, receivedAtMs, trace }, verdict),
      share,
    );
    return outcome.kind === "rejected" ? reject(outcome.refusal, body) : outcome;
  }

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
    const outcome = await receive(endpoint, incoming, traceparentOf(span)).catch((error) => {
      parts.onError(error);
      return NOT_STORED;
    });
    endSpan(span, outcome?.kind ?? "aborted", outcome?.kind === "unavailable");
    if (!outcome) return replies.NOT_STORED;
    tally.count(name, outcome, (performance.now() - startedAt) / 1000);
    parts.onOutcome?.(name, outcome);
    return answerFor(outcome);
  }

  function respond(bindings: HttpBindings, reply: replies.Answer): Response {
    if (parts.stopping.aborted) bindings.outgoing.shouldKeepAlive = false;
    replies.send(bindings, reply);
    return RESPONSE_ALREADY_SENT;
  }

  return new Hono<{ Bindings: HttpBindings }>({ strict: false })
    .all("/webhooks/:source", async (c) =>
      respond(c.env, await answer(endpoints.get(c.req.param("source")), c.env.incoming)),
    )
    .route("/", healthRoutes(parts.health))
    .notFound((c) => respond(c.env, replies.UNKNOWN_SOURCE));
}
