import { isSetupError, type Source } from "@hookwell/core";
import { OperationError } from "@hookwell/operations";
import { type Health, healthRoutes, type Log } from "@hookwell/service";
import { Hono } from "hono";
import { securityHeaders } from "./access/headers.ts";
import { findOperatorPages, requires } from "./access/requires.ts";
import { createApi } from "./api/create-api.ts";
import { assetRoutes } from "./console/assets/assets.ts";
import { NOT_FOUND, refuse } from "./console/parts/problem.tsx";
import { createConsole } from "./console/routes.ts";
import type { AdminEnv } from "./env.ts";
import type { SharedOperations } from "./operations/create-operations.ts";
import { createRouteFinder } from "./path-prefix.ts";

export interface AppParts {
  health: Health;
  access: Hono<AdminEnv>;
  board: Hono<AdminEnv>;
  hasQueue: boolean;
  operations: SharedOperations;
  sources: readonly Source[];
  log: Log;
}

export function createApp({ health, access, board, hasQueue, operations, sources, log }: AppParts): Hono<AdminEnv> {
  const app: Hono<AdminEnv> = new Hono({ getPath: (request) => routeOf(request) });
  app
    .use(securityHeaders)
    .use((c, next) => {
      c.set("operatorPages", operatorPages);
      return next();
    })
    .route("/", healthRoutes(health))
    .route("/assets", assetRoutes)
    // Whatever is mounted below this line is for known users only.
    .route("/", access)
    .use((c, next) => {
      c.set("operations", operations.as(c.var.actor));
      c.set("sources", sources);
      c.set("hasQueue", hasQueue);
      return next();
    })
    .use("/queues/*", (c, next) => requires(["GET", "HEAD"].includes(c.req.method) ? "viewer" : "operator")(c, next))
    .route("/queues", board)
    .route("/api/v1", createApi(operations, log))
    .route("/", createConsole())
    .notFound((c) => refuse(c, NOT_FOUND))
    .onError(async (error, c) => {
      if (error instanceof OperationError)
        return refuse(c, { status: error.httpStatus, code: error.code, detail: error.message });
      const detail = isSetupError(error) ? error.message : await health.readiness();
      if (detail) return refuse(c, { status: 503, code: "unavailable", detail });
      log.error({ error }, "a request failed");
      return refuse(c, { status: 500, code: "internal", detail: "The request failed. Admin's log says where." });
    });
  const routeOf = createRouteFinder(app.routes.map(({ path }) => path));
  const operatorPages = findOperatorPages(app);
  return app;
}
