// Decides who a request is from. Our own cookie comes first, then a token, and then the config's `authenticate`.
import type { AdminUser } from "@hookwell/core";
import { isForApi, type Problem } from "../console/parts/problem.tsx";
import type { AdminContext } from "../env.ts";
import type { AppUsers } from "./app-users.ts";
import { readCookie } from "./cookie.ts";
import { type Credentials, NO_TOKEN, WRONG_TOKEN } from "./credentials.ts";
import type { Sessions } from "./sessions.ts";
import type { Tokens } from "./tokens.ts";

export interface AccessParts {
  tokens: Tokens;
  sessions: Sessions;
  credentials: Credentials;
  appUsers: AppUsers | undefined;
  onAuthenticateError(error: unknown): void;
}

export interface Admission {
  actor: AdminUser;
  /** Undefined where the request cannot have been forged. */
  csrfTokens?: string[];
  canSignOut?: boolean;
}

const AUTHENTICATE_FAILED: Problem = {
  status: 503,
  code: "unavailable",
  detail: "The config's admin.authenticate failed, so admin cannot tell who you are. Its log has the cause.",
};

export const bearerOf = (c: AdminContext) => /^Bearer +(.+)$/i.exec(c.req.header("authorization") ?? "")?.[1];

/** Doctor must work while Postgres is down, because it explains what is wrong. It shows no stored data. */
const asksForDoctor = (c: AdminContext) => c.req.method === "GET" && /^(?:\/api\/v1)?\/doctor$/.test(c.req.path);

/** A browser sends Origin with every POST, and a proxy that adds Authorization leaves that in place. */
const isFromScript = (c: AdminContext) =>
  isForApi(c) &&
  bearerOf(c) !== undefined &&
  !["origin", "cookie", "sec-fetch-site"].some((name) => c.req.header(name));

async function admitSession(c: AdminContext, { sessions }: AccessParts): Promise<Admission | undefined> {
  const session = sessions.read(readCookie(c));
  if (!session) return undefined;
  const hasEnded = await sessions
    .hasEnded(session)
    .catch((error) => (asksForDoctor(c) ? false : Promise.reject(error)));
  return hasEnded ? undefined : { actor: session.user, csrfTokens: [session.csrfToken], canSignOut: true };
}

async function admitAppUser(c: AdminContext, actor: AdminUser, appUsers: AppUsers): Promise<Admission> {
  if (isFromScript(c)) return { actor };
  const csrfTokens = await appUsers.csrfTokens(actor).catch((error) => (asksForDoctor(c) ? [] : Promise.reject(error)));
  return { actor, csrfTokens };
}

/** Identifies the user. Throws if that needs Postgres and Postgres cannot be read. */
export async function admit(c: AdminContext, parts: AccessParts): Promise<Admission | Problem> {
  const { tokens, credentials, appUsers } = parts;
  const signedIn = await admitSession(c, parts);
  if (signedIn) return signedIn;

  // Tokens keep working while `authenticate` fails, so that an operator can still get in.
  let refusal = NO_TOKEN;
  const appUser = await appUsers?.recognise(c.req.raw).catch((error) => {
    parts.onAuthenticateError(error);
    refusal = AUTHENTICATE_FAILED;
  });
  const bearer = bearerOf(c);
  const findOwner = () => (bearer ? tokens.findUser(bearer) : undefined);
  if (appUsers && appUser) {
    const owner = bearer && credentials.checkFor(appUser, findOwner);
    return owner ? { actor: owner } : admitAppUser(c, appUser, appUsers);
  }
  if (!bearer) return refusal;
  const owner = credentials.check(c, findOwner, refusal === NO_TOKEN ? WRONG_TOKEN : refusal);
  return "role" in owner ? { actor: owner } : owner;
}
