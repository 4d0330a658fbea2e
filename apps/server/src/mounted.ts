// Answers the requests that an app hands over. The app's server is not ours, so this adds what standalone ingest gets
// from its own: a time limit on the body, and the certainty that nothing else has read the body first.
import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import type { OpenAdmin } from "@hookwell/admin";
import { SetupError } from "@hookwell/core";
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
import type { OnDemand } from "./on-demand.ts";
import type { CheckedOptions } from "./options.ts";
import { findRoute, toAdminRequest, withoutQuery } from "./routes.ts";
import { fromWebRequest, toResponse } from "./web-http.ts";

/** It equals the time that a delivery may wait for its commit, because vendors give up after a few seconds. */
const INGEST_START_MS = 4000;

/** Admin's code is loaded by its first request, which can take seconds in a busy app. A person would rather wait. */
const ADMIN_START_MS = 30_000;

const NOT_RUNNING = unavailable("Hookwell is stopping or cannot start. The app's log has the cause.");
const TOO_SLOW: Answer = { status: 408, headers: { connection: "close" } };

const NODE_REMEDY = new SetupError(
  "Call app.use(hookwell.node) before express.json() and any other body parser. " +
    "In NestJS, call it before app.useBodyParser(), app.init() and app.listen().",
);
const FETCH_REMEDY = new SetupError(
  "Pass the request to hookwell.fetch before anything calls request.json() or request.text(), or pass request.clone().",
);

export interface MountParts {
  options: CheckedOptions;
  intake: OnDemand<Intake>;
  admin: OnDemand<OpenAdmin>;
  log: Log;
}

/** Express keeps the whole URL here when it removes a router's prefix from `url`. */
type AppRequest = IncomingMessage & { originalUrl?: string };

const hasBody = (method = "") => method !== "GET" && method !== "HEAD";

export function mount({ options, intake, admin, log }: MountParts) {
  const warnConsumed = warnSparingly(log, "a body parser read the request before Hookwell did, so it gets 503");
  const notFound = unknownSource(options.ingestPath);

  function refuseConsumed(remedy: SetupError): Answer {
    warnConsumed(remedy);
    return BODY_CONSUMED;
  }

  /** `findRemedy` returns how to fix the app if something else has read the body. */
  async function answerDelivery(request: IncomingRequest, findRemedy: () => SetupError | false): Promise<Answer> {
    let ownAnswer: Answer | undefined;
    let timer: NodeJS.Timeout | undefined;
    const readBody: IncomingRequest["readBody"] = (collector) =>
      new Promise((resolve) => {
        const remedy = findRemedy();
        if (remedy) {
          warnConsumed(remedy);
          return resolve("consumed");
        }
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
    if (answer === UNKNOWN_SOURCE) return notFound;
    return ownAnswer ?? answer ?? NOT_RUNNING;
  }

  async function answerAdmin(request: Request, bindings: Partial<HttpBindings>): Promise<Response> {
    const response = await admin.use(ADMIN_START_MS, async (started) => started.fetch(request, bindings));
    return response ?? toResponse(NOT_RUNNING);
  }

  async function fetch(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    const route = findRoute(options, pathname);
    const findRemedy = () => (request.bodyUsed || request.body?.locked === true) && FETCH_REMEDY;
    if (!route) return toResponse(notFound);
    if (route.to === "intake") {
      return toResponse(await answerDelivery(fromWebRequest(request, route.source, route.tenant), findRemedy));
    }
    if (findRemedy()) return toResponse(refuseConsumed(FETCH_REMEDY));
    return answerAdmin(toAdminRequest(request, pathname, route.rest), {});
  }

  async function node(incoming: AppRequest, outgoing: ServerResponse, next?: () => void): Promise<void> {
    const publicPath = withoutQuery(incoming.originalUrl ?? incoming.url);
    const route = findRoute(options, publicPath) ?? findRoute(options, withoutQuery(incoming.url));
    const findRemedy = () => (incoming.readableDidRead || incoming.readableEnded) && NODE_REMEDY;
    const send = (answer: Answer) => {
      // The app's own time limit may have answered already.
      if (outgoing.headersSent) return;
      if (answer === TOO_SLOW) outgoing.writeHead(answer.status, answer.headers).end();
      else sendAnswer(incoming, outgoing, answer);
    };
    if (!route) return next ? next() : send(notFound);
    if (route.to === "intake") {
      return send(await answerDelivery(fromNodeRequest(incoming, route.source, route.tenant), findRemedy));
    }
    if (hasBody(incoming.method) && findRemedy()) return send(refuseConsumed(NODE_REMEDY));
    const toAdmin = (request: Request) => answerAdmin(toAdminRequest(request, publicPath, route.rest), { incoming });
    await getRequestListener(toAdmin, { overrideGlobalObjects: false })(incoming, outgoing);
  }

  return { fetch, node };
}
