// Answers the requests that an app hands over. The app's server is not ours, so this adds what standalone ingest gets
// from its own: a time limit on the body, and the certainty that the body is the one that was sent.
import type { IncomingMessage, ServerResponse } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import type { OpenAdmin } from "@hookwell/admin";
import { memoize, SetupError } from "@hookwell/core";
import { fromNodeRequest, sendAnswer } from "@hookwell/ingest";
import {
  type Answer,
  BODY_CONSUMED,
  type IncomingRequest,
  type Intake,
  UNKNOWN_SOURCE,
  unavailable,
  unknownSource,
} from "@hookwell/intake";
import { type Log, REQUEST_TIMEOUT_MS, warnSparingly } from "@hookwell/service";
import { createFastifyPlugin } from "./fastify-plugin.ts";
import { findKeptBody } from "./kept-body.ts";
import type { OnDemand } from "./on-demand.ts";
import type { CheckedOptions } from "./options.ts";
import { FETCH_REMEDY, findNodeRemedy } from "./remedies.ts";
import { findRoute, toAdminRequest, withoutQuery } from "./routes.ts";
import { fromWebRequest, toResponse } from "./web-http.ts";

/** It equals the time that a delivery may wait for its commit, because vendors give up after a few seconds. */
const INGEST_START_MS = 4000;

/** Admin's code is loaded by its first request, which can take seconds in a busy app. A person would rather wait. */
const ADMIN_START_MS = 30_000;

const NOT_RUNNING = unavailable("Hookwell is stopping or cannot start. The app's log has the cause.");
const TOO_SLOW: Answer = { status: 408, headers: { connection: "close" } };
const CONSUMED = "a body parser read the request before Hookwell did, so it gets 503";

export interface MountParts {
  options: CheckedOptions;
  intake: OnDemand<Intake>;
  admin: OnDemand<OpenAdmin>;
  log: Log;
}

/** Express keeps the whole URL here when it removes a router's prefix from `url`. */
type AppRequest = IncomingMessage & { originalUrl?: string };

const hasBody = (method = "") => method !== "GET" && method !== "HEAD";

/** HTTP/2 has no Connection header. It ends the one stream instead. */
function sendTooSlow(incoming: IncomingMessage, outgoing: ServerResponse): void {
  outgoing.writeHead(TOO_SLOW.status, incoming.httpVersionMajor === 2 ? {} : TOO_SLOW.headers).end();
}

export function mount({ options, intake, admin, log }: MountParts) {
  // One for each remedy, so that one mistake does not hide another.
  const warnerFor = memoize((_remedy: string) => warnSparingly(log, CONSUMED));

  function warnConsumed(remedy: string): "consumed" {
    warnerFor(remedy)(new SetupError(remedy));
    return "consumed";
  }

  async function answerDelivery(request: IncomingRequest, ingestPath: string): Promise<Answer> {
    let ownAnswer: Answer | undefined;
    let timer: NodeJS.Timeout | undefined;
    const readBody: IncomingRequest["readBody"] = (collector) =>
      new Promise((resolve) => {
        timer = setTimeout(() => {
          ownAnswer = TOO_SLOW;
          resolve("aborted");
        }, REQUEST_TIMEOUT_MS);
        request.readBody(collector).then((body) => {
          clearTimeout(timer);
          resolve(body);
        });
      });
    const answer = await intake.use(INGEST_START_MS, (started) => started.answer({ ...request, readBody }));
    if (answer === UNKNOWN_SOURCE) return unknownSource(ingestPath);
    return ownAnswer ?? answer ?? NOT_RUNNING;
  }

  async function answerAdmin(request: Request, bindings: Partial<HttpBindings>): Promise<Response> {
    const response = await admin.use(ADMIN_START_MS, async (started) => started.fetch(request, bindings));
    return response ?? toResponse(NOT_RUNNING);
  }

  async function fetch(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    const route = findRoute(options, pathname);
    const isConsumed = () => request.bodyUsed || request.body?.locked === true;
    if (!route) return toResponse(unknownSource(options.ingestPath));
    if (route.to === "intake") {
      const delivery = fromWebRequest(request, route.source, route.tenant);
      const readBody: IncomingRequest["readBody"] = async (collector) =>
        isConsumed() ? warnConsumed(FETCH_REMEDY) : delivery.readBody(collector);
      return toResponse(await answerDelivery({ ...delivery, readBody }, options.ingestPath));
    }
    if (!isConsumed()) return answerAdmin(toAdminRequest(request, pathname, route.rest), {});
    warnConsumed(FETCH_REMEDY);
    return toResponse(BODY_CONSUMED);
  }

  async function answerAt(paths: CheckedOptions, incoming: AppRequest, outgoing: ServerResponse, next?: () => void) {
    const publicPath = withoutQuery(incoming.originalUrl ?? incoming.url);
    const route = findRoute(paths, publicPath) ?? findRoute(paths, withoutQuery(incoming.url));
    const send = (answer: Answer) => {
      // The app's own time limit may have answered already.
      if (outgoing.headersSent) return;
      if (answer === TOO_SLOW) sendTooSlow(incoming, outgoing);
      else sendAnswer(incoming, outgoing, answer);
    };
    if (!route) return next ? next() : send(unknownSource(paths.ingestPath));
    if (route.to === "intake") {
      const delivery = fromNodeRequest(incoming, route.source, route.tenant);
      const readBody: IncomingRequest["readBody"] = async (collector) => {
        const kept = findKeptBody(incoming);
        if (kept === "unread") return delivery.readBody(collector);
        if (kept === "lost") return warnConsumed(findNodeRemedy(incoming));
        return collector.add(kept) ?? collector.body;
      };
      return send(await answerDelivery({ ...delivery, readBody }, paths.ingestPath));
    }
    const { answerAsRequest } = await import("./node-admin.ts");
    const kept = hasBody(incoming.method) ? findKeptBody(incoming) : "unread";
    if (kept === "lost") {
      warnConsumed(findNodeRemedy(incoming));
      return send(BODY_CONSUMED);
    }
    await answerAsRequest(incoming, outgoing, kept === "unread" ? undefined : kept, (request) =>
      answerAdmin(toAdminRequest(request, publicPath, route.rest), { incoming }),
    );
  }

  return {
    fetch,
    node: (incoming: AppRequest, outgoing: ServerResponse, next?: () => void) =>
      answerAt(options, incoming, outgoing, next),
    fastify: createFastifyPlugin(options, answerAt),
  };
}
