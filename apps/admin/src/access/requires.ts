import type { Role } from "@hookwell/core";
import type { MiddlewareHandler } from "hono";
import type { AdminEnv } from "../env.ts";
import { authorize } from "./authorize.ts";

/** For a route that calls no operation, such as an empty form or Bull Board. An operation has its own `role`. */
export function requires(role: Role): MiddlewareHandler<AdminEnv> {
  return (c, next) => {
    authorize(c.var.actor, role);
    return next();
  };
}
