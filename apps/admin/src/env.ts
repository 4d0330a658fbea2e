import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";

export interface AdminEnv {
  Bindings: HttpBindings;
  Variables: {
    /** Set where the request came with a sign-in cookie. */
    csrfToken?: string;
    /** Set once the request has shown a cookie or the token. */
    admitted?: boolean;
  };
}

export type AdminContext = Context<AdminEnv>;
