import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Answer, type Intake, UNKNOWN_SOURCE } from "@hookwell/intake";
import { type Health, healthRoutes } from "@hookwell/service";
import { type Context, Hono } from "hono";
import { fromNodeRequest, sendAnswer } from "./node-http.ts";

type Env = { Bindings: HttpBindings };

export function createRoutes(intake: Intake, health: Health): Hono<Env> {
  function respond({ incoming, outgoing }: HttpBindings, answer: Answer): Response {
    if (intake.stopping.aborted) outgoing.shouldKeepAlive = false;
    sendAnswer(incoming, outgoing, answer);
    return RESPONSE_ALREADY_SENT;
  }

  function receive({ env, req }: Context<Env, "/webhooks/:source/:tenant?">): Response {
    const request = fromNodeRequest(env.incoming, req.param("source"), req.param("tenant"));
    // The route returns at once and the reply is written later. Hono's objects are then garbage while the commit is
    // in progress, and the collector does not have to copy them.
    intake
      .answer(request)
      .then((answer) => respond(env, answer))
      .catch(() => env.outgoing.destroy());
    return RESPONSE_ALREADY_SENT;
  }

  return new Hono<Env>({ strict: false })
    .all("/webhooks/:source/:tenant?", receive)
    .route("/", healthRoutes(health))
    .notFound((c) => respond(c.env, UNKNOWN_SOURCE));
}
