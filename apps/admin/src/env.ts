import type { HttpBindings } from "@hono/node-server";
import type { AdminUser, Source } from "@hookwell/core";
import type { Context } from "hono";
import type { Operations } from "./operations/create-operations.ts";

export interface AdminEnv {
  /** Empty where an app passes only a Request. */
  Bindings: Partial<HttpBindings>;
  Variables: {
    /** Who sent the request. It is unset on the sign-in page and on a refusal to admit someone. */
    actor: AdminUser;
    /** The operations, as far as the actor's role allows them. */
    operations: Operations;
    /** Set where a change needs one of these CSRF tokens. Forms carry the first. */
    csrfTokens?: string[];
    /** Set where the session is our own. */
    canSignOut?: boolean;
    /** The pages that a viewer may not open. */
    operatorPages: readonly string[];
    /** Those of the config. Like `actor`, it is set once the user is known. */
    sources: readonly Source[];
    hasQueue: boolean;
  };
}

export type AdminContext = Context<AdminEnv>;
