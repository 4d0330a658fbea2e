// Signs users in and out, and blocks every other request until its user is known. Each operation's `role` then decides
// what that user may do.
import type { Config } from "@hookwell/core";
import type { Database } from "@hookwell/db";
import { type Log, warnSparingly } from "@hookwell/service";
import { Hono } from "hono";
import { signInPage } from "../console/pages/sign-in.tsx";
import { isForApi, refuse, wantsPage } from "../console/parts/problem.tsx";
import type { AdminEnv } from "../env.ts";
import { placeOf } from "../path-prefix.ts";
import { type AccessParts, admit, bearerOf } from "./admit.ts";
import { AppUsers } from "./app-users.ts";
import { Credentials } from "./credentials.ts";
import { refuseForgeries } from "./forgery.ts";
import { limitBody } from "./limit-body.ts";
import { Sessions } from "./sessions.ts";
import { signInRoutes } from "./sign-in.ts";
import type { Tokens } from "./tokens.ts";

/** The form that seeds keys carries a whole file. */
const MAX_FORM_BYTES = 16 * 1024 * 1024;

export interface AccessOptions {
  config: Config;
  tokens: Tokens;
  sql: Database;
  log: Log;
  stopping: AbortSignal;
}

export function createAccess({ config, tokens, sql, log, stopping }: AccessOptions): Hono<AdminEnv> {
  const authenticate = config.admin?.authenticate;
  const onError = warnSparingly(log, "a sign-out could not be recorded, and will be tried again");
  const parts: AccessParts = {
    tokens,
    sessions: new Sessions({ sql, tokens, stopping, onError }),
    credentials: new Credentials(log),
    appUsers: authenticate && new AppUsers(sql, authenticate),
    onAuthenticateError: warnSparingly(log, "admin.authenticate failed, so it admitted nobody"),
  };
  const ways = { byToken: !tokens.isEmpty, byApp: authenticate !== undefined };

  return new Hono<AdminEnv>()
    .route("/", signInRoutes(parts))
    .use(async (c, next) => {
      const outcome = await admit(c, parts);
      if ("actor" in outcome) {
        c.set("actor", outcome.actor);
        c.set("csrfTokens", outcome.csrfTokens);
        c.set("canSignOut", outcome.canSignOut);
        return next();
      }
      c.header("www-authenticate", "Bearer");
      if (bearerOf(c) || !wantsPage(c)) return refuse(c, outcome);
      const { status } = outcome;
      const place = c.req.method === "GET" ? placeOf(c) : "";
      return signInPage(c, { ...ways, next: place, status, detail: status === 401 ? undefined : outcome.detail });
    })
    .use((c, next) => (isForApi(c) ? next() : limitBody(MAX_FORM_BYTES)(c, next)))
    .use(refuseForgeries);
}
