import type { Role } from "@hookwell/core";
import type { Hono, MiddlewareHandler } from "hono";
import type { AdminEnv } from "../env.ts";
import { authorize } from "./authorize.ts";

function guard(role: Role): MiddlewareHandler<AdminEnv> {
  return (c, next) => {
    authorize(c.var.actor, role);
    return next();
  };
}

const GUARDS = { viewer: guard("viewer"), operator: guard("operator") };

/** For a route that calls no operation, such as an empty form or Bull Board. An operation has its own `role`. */
export const requires = (role: Role) => GUARDS[role];

/** The pages whose route requires an operator, as links name them. The console offers a viewer none of them. */
export function findOperatorPages({ routes }: Hono<AdminEnv>): string[] {
  return routes
    .filter(({ method, handler }) => method === "GET" && handler === GUARDS.operator)
    .map(({ path }) => path.slice(1));
}
