import { isSetupError, type Source } from "@hookwell/core";
import { type Health, healthRoutes, type Log } from "@hookwell/service";
import { Hono } from "hono";
import { securityHeaders } from "./access/headers.ts";
import { requires } from "./access/requires.ts";
import { createApi } from "./api/index.ts";
import { assetRoutes } from "./console/assets/assets.ts";
import { NOT_FOUND, refuse } from "./console/parts/problem.tsx";
import { createConsole } from "./console/routes.ts";
import type { AdminEnv } from "./env.ts";
import { OperationError, type SharedOperations } from "./operations/index.ts";
import { routeOf } from "./path-prefix.ts";

export interface AppParts {
  health: Health;
  access: Hono<AdminEnv>;
  board: Hono<AdminEnv>;
  operations: SharedOperations;
  sources: readonly Source[];
  log: Log;
}

export function createApp({ health, access, board, operations, sources, log }: AppParts): Hono<AdminEnv> {
  const hasTenants = sources.some((source) => source.options.tenants);
  return (
    new Hono<AdminEnv>({ getPath: routeOf })
      .use(securityHeaders)
      .route("/", healthRoutes(health))
      .route("/assets", assetRoutes)
      // Whatever is mounted below this line is for known users only.
      .route("/", access)
      .use((c, next) => {
        c.set("operations", operations.as(c.var.actor));
        c.set("hasTenants", hasTenants);
        return next();
      })
      .use("/queues/*", (c, next) => requires(["GET", "HEAD"].includes(c.req.method) ? "viewer" : "operator")(c, next))
      .route("/queues", board)
      .route("/api/v1", createApi(operations, log))
      .route("/", createConsole(sources))
      .notFound((c) => refuse(c, NOT_FOUND))
      .onError(async (error, c) => {
        if (error instanceof OperationError)
          return refuse(c, { status: error.status, code: error.code, detail: error.message });
        const detail = isSetupError(error) ? error.message : await health.readiness();
        if (detail) return refuse(c, { status: 503, code: "unavailable", detail });
        log.error({ error }, "a request failed");
        return refuse(c, { status: 500, code: "internal", detail: "The request failed. Admin's log says where." });
      })
  );
}
