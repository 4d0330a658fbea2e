import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import type { Media } from "@hookwell/operations";
import { z } from "zod";
import { WORDINGS } from "../operations/list.ts";
import { hasParameter, type Route } from "./routes.ts";

/** A client may have numbered these, so they keep their places. A new action follows them. */
const FIRST_ACTIONS =
  "replay cancel pause resume retire retire-source seed retry erase reindex refresh export import catch-up read finish";

const contentOf = (body: z.ZodType | Media) =>
  "mediaType" in body ? { [body.mediaType]: { schema: body.schema } } : { "application/json": { schema: body } };

const failure = {
  description:
    "400 `invalid_request`, 404 `not_found`, 409 `conflict`, 413 `body_too_large`, 500 `internal` or 503 `unavailable`; " +
    "401 without a token, and 403 `forbidden` for a viewer",
  content: contentOf(z.object({ code: z.string(), detail: z.string() }).meta({ id: "Error" })),
};

function describeRequest(route: Route): RouteConfig["request"] {
  const { method, input, upload } = route;
  if (method === "GET") return hasParameter(route) ? { params: input } : { query: input };
  return { query: upload && input, body: { required: true, content: contentOf(upload ?? input) } };
}

export function describeApi(routes: readonly Route[]): object {
  const api = new OpenAPIHono();
  for (const route of routes) {
    const { method, path, operationId, summary, output } = route;
    const description = "mediaType" in output ? output.description : summary;
    api.openAPIRegistry.registerPath({
      method: method === "GET" ? "get" : "post",
      path,
      operationId,
      summary,
      request: describeRequest(route),
      responses: { 200: { description, content: contentOf(output) }, default: failure },
    });
  }
  api.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  const document = api.getOpenAPI31Document({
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
  // The operations share the schema of a change, so that schema cannot list their actions.
  const { action } = Object(document.components?.schemas?.Change).properties;
  action.enum = [...new Set([...FIRST_ACTIONS.split(" "), ...WORDINGS.keys()])];
  return document;
}
