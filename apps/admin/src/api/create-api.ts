import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import { MIB } from "@hookwell/core";
import type { Log } from "@hookwell/service";
import type { Context } from "hono";
import { z } from "zod";
import { requires } from "../access/requires.ts";
import type { AdminEnv } from "../env.ts";
import { asOperationError, OperationError, type SharedOperations } from "../operations/index.ts";
import { byId, type Route, routes } from "./routes.ts";
import { addTransferRoutes } from "./transfer-routes.ts";

const json = (schema: z.ZodType) => ({ "application/json": { schema } });

const failure = {
  description:
    "400 `invalid_request`, 404 `not_found`, 409 `conflict`, 413 `body_too_large`, 500 `internal` or 503 `unavailable`; " +
    "401 without a token, and 403 `forbidden` for a viewer",
  content: json(z.object({ code: z.string(), detail: z.string() }).meta({ id: "Error" })),
};

function describe({ method, path, operationId, summary, input, output }: Route): RouteConfig {
  const body = { body: { required: true, content: json(input) } };
  const request = method === "post" ? body : input === byId ? { params: input } : { query: input };
  const responses = { 200: { description: summary, content: json(output) }, default: failure };
  return { method, path, operationId, summary, request, responses };
}

/** Reads the whole body even past the limit. If reading stopped early, the connection would break the next request. */
async function readText(c: Context, mebibytes: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of c.req.raw.body ?? []) {
    bytes += chunk.length;
    if (bytes <= mebibytes * MIB) chunks.push(chunk);
  }
  if (bytes > mebibytes * MIB) {
    throw new OperationError("body_too_large", `The body is over ${mebibytes} MiB. Send less at once.`);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

async function readInput(c: Context, { method, path, input }: Route): Promise<Record<string, unknown>> {
  if (method === "get") return input === byId ? c.req.param() : c.req.query();
  // A form on another site cannot send this type, so a cookie alone never starts a change.
  if (!/^application\/json\s*(;|$)/i.test(c.req.header("content-type") ?? "")) {
    throw new OperationError("invalid_request", "Send the body as JSON, with Content-Type: application/json.");
  }
  const text = await readText(c, path.startsWith("/events/seed") ? 64 : 1);
  try {
    return JSON.parse(text);
  } catch {
    throw new OperationError("invalid_request", "The body is not valid JSON.");
  }
}

/** The JSON API, to be mounted at `/api/v1` behind the token check. */
export function createApi(shared: SharedOperations, log?: Log): OpenAPIHono<AdminEnv> {
  const api = new OpenAPIHono<AdminEnv>();
  addTransferRoutes(api, failure);
  // This list only describes the routes. A request runs the same route on its own user's operations.
  const described = routes(shared.as({ name: "nobody", role: "viewer" }));
  for (const [index, route] of described.entries()) {
    api.openAPIRegistry.registerPath(describe(route));
    api.on(route.method, route.path.replace("{id}", ":id"), async (c) => {
      const { run } = routes(c.var.operations)[index] as Route;
      return c.json((await run(await readInput(c, route))) as object);
    });
  }

  const bytes = { "application/octet-stream": { schema: z.string().meta({ format: "binary" }) } };
  api.openAPIRegistry.registerPath({
    method: "get",
    path: "/events/{id}/body",
    operationId: "getEventBody",
    summary: "An event's body, byte for byte",
    request: { params: byId },
    responses: { 200: { description: "The body as it was received", content: bytes }, default: failure },
  });
  api.get("/events/:id/body", async (c) =>
    c.body((await c.var.operations.getEventBody(c.req.param("id"))) as Buffer<ArrayBuffer>, 200, {
      "content-type": "application/octet-stream",
      "content-disposition": "attachment",
    }),
  );

  api.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  api.use("/openapi.json", requires("viewer"));
  api.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: {
      title: "Hookwell admin API",
      version: "1",
      description: "A change that is still `running` when it is answered goes on. Follow it at `/changes/{id}`.",
    },
    // The URL is relative to this document, so it is correct behind any path prefix.
    servers: [{ url: "." }],
    security: [{ token: [] }],
  });

  api.all("*", () => {
    throw new OperationError("not_found", "The API has no such method and path. openapi.json lists them.");
  });
  api.onError((error, c) => {
    const known = asOperationError(error);
    if (known) return c.json({ code: known.code, detail: known.message }, known.status);
    log?.error({ error }, "request failed");
    return c.json({ code: "internal", detail: "Admin failed with an unexpected error. Its log has the details." }, 500);
  });
  return api;
}
