import { OpenAPIHono } from "@hono/zod-openapi";
import type { Log } from "@hookwell/service";
import type { Operations } from "../operations/index.ts";

/** The JSON API, to be mounted at `/api/v1` behind the token check. */
export function createApi(_operations: Operations, _log?: Log): OpenAPIHono {
  return new OpenAPIHono();
}
