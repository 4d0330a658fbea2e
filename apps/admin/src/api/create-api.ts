import { MIB } from "@hookwell/core";
import { asOperationError, type Download, OperationError, UNEXPECTED_ERROR } from "@hookwell/operations";
import type { Log } from "@hookwell/service";
import { Hono } from "hono";
import { authorize } from "../access/authorize.ts";
import { requires } from "../access/requires.ts";
import type { AdminContext, AdminEnv } from "../env.ts";
import type { SharedOperations } from "../operations/create-operations.ts";
import { describeApi } from "./openapi.ts";
import { hasParameter, listRoutes, type Route } from "./routes.ts";

/** Reads the whole body even past the limit. If reading stopped early, the connection would break the next request. */
async function readText(c: AdminContext, mebibytes: number): Promise<string> {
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

async function readInput(c: AdminContext, route: Route): Promise<unknown> {
  if (route.method === "GET") return hasParameter(route) ? c.req.param() : c.req.query();
  // A form on another site cannot send this type, so a cookie alone never starts a change.
  if (!/^application\/json\s*(;|$)/i.test(c.req.header("content-type") ?? "")) {
    throw new OperationError("invalid_request", "Send the body as JSON, with Content-Type: application/json.");
  }
  const text = await readText(c, route.maxMebibytes ?? 1);
  try {
    return JSON.parse(text);
  } catch {
    throw new OperationError("invalid_request", "The body is not valid JSON.");
  }
}

async function call(c: AdminContext, shared: SharedOperations, route: Route): Promise<unknown> {
  const { actor } = c.var;
  if (!route.upload) return shared.call(actor, route, await readInput(c, route), { signal: c.req.raw.signal });
  // The role is checked before the content type, so that a viewer learns the real obstacle.
  authorize(actor, route.role);
  const body = c.req.raw.body ?? new Blob([]).stream();
  try {
    route.upload.check(c.req.header("content-type") ?? "");
    return await shared.call(actor, route, c.req.query(), { upload: body.values({ preventCancel: true }) });
  } finally {
    // Read to the end even after a refusal. The connection would otherwise drop before the client has the answer.
    await body.pipeTo(new WritableStream()).catch(() => {});
  }
}

/** The JSON API, to be mounted at `/api/v1` behind the token check. */
export function createApi(shared: SharedOperations, log?: Log): Hono<AdminEnv> {
  const api = new Hono<AdminEnv>();
  const routes = listRoutes();
  for (const route of routes) {
    api.on(route.method, route.path.replace(/\{(\w+)\}/g, ":$1"), async (c) => {
      const result = await call(c, shared, route);
      if (!("mediaType" in route.output)) return c.json(result as object);
      const { body, headers } = result as Download;
      return c.body(body, 200, { "content-type": route.output.mediaType, ...headers });
    });
  }
  return api
    .use("/openapi.json", requires("viewer"))
    .get("/openapi.json", (c) => c.json(describeApi(routes)))
    .all("*", () => {
      throw new OperationError("not_found", "The API has no such method and path. openapi.json lists them.");
    })
    .onError((error, c) => {
      const known = asOperationError(error);
      if (known) return c.json({ code: known.code, detail: known.message }, known.httpStatus);
      log?.error({ error }, "request failed");
      return c.json({ code: "internal", detail: UNEXPECTED_ERROR }, 500);
    });
}
