import { SHARED_TOKEN_NAME } from "@hookwell/core";
import { Hono } from "hono";
import { signInPage } from "../console/pages/sign-in.tsx";
import { redirect } from "../console/parts/page.tsx";
import { refuse } from "../console/parts/problem.tsx";
import type { AdminContext, AdminEnv } from "../env.ts";
import type { AccessParts } from "./admit.ts";
import { readCookie, writeCookie } from "./cookie.ts";
import { WRONG_LINK, WRONG_TOKEN } from "./credentials.ts";
import { FORGED, isFromAnotherSite } from "./forgery.ts";
import { limitBody } from "./limit-body.ts";
import { ownPlace } from "./own-place.ts";
import { LIFETIME_MS } from "./passes.ts";

const MAX_SIGN_IN_BYTES = 32_768;

const NOT_EVERYWHERE_YET =
  "This browser is signed out. Postgres could not record that yet, so other admin processes learn of it once Postgres is back.";

/** The routes that need no session. */
export function signInRoutes({ tokens, sessions, credentials, appUsers }: AccessParts): Hono<AdminEnv> {
  const ways = { byToken: !tokens.isEmpty, byApp: appUsers !== undefined };

  function findLinkUser(link: string) {
    const shared = tokens.findByName(SHARED_TOKEN_NAME);
    return shared?.passes.isValid("link", link) ? shared.user : undefined;
  }

  async function showForm(c: AdminContext) {
    const session = sessions.read(readCookie(c));
    const isSignedIn = session && !(await sessions.hasEnded(session).catch(() => true));
    return isSignedIn ? redirect(c, "") : signInPage(c, { ...ways, next: "" });
  }

  async function signIn(c: AdminContext) {
    if (isFromAnotherSite(c)) return refuse(c, FORGED);
    const form = await c.req.parseBody();
    const next = ownPlace(String(form.next ?? ""));
    const user = form.link
      ? credentials.check(c, () => findLinkUser(String(form.link)), WRONG_LINK)
      : credentials.check(c, () => tokens.findUser(String(form.token ?? "").trim()), WRONG_TOKEN);
    if (!("role" in user)) return signInPage(c, { ...ways, next, ...user });
    // The browser forgets the cookie that this one replaces, so nobody could sign that session out later.
    const replaced = sessions.read(readCookie(c));
    if (replaced) await sessions.end(replaced);
    writeCookie(c, sessions.start(user), LIFETIME_MS.cookie);
    return redirect(c, next);
  }

  /** Needs no CSRF token, because an old tab holds that of an earlier session, and its button must still work. */
  async function signOut(c: AdminContext) {
    if (isFromAnotherSite(c)) return refuse(c, FORGED);
    const cookie = readCookie(c);
    // A browser leaves the cookie out of another site's form, and such a form must not remove it.
    if (cookie) writeCookie(c, "", 0);
    const session = sessions.read(cookie);
    if (!session || (await sessions.end(session))) return redirect(c, "sign-in");
    return signInPage(c, { ...ways, next: "", status: 503, detail: NOT_EVERYWHERE_YET });
  }

  return new Hono<AdminEnv>()
    .get("/sign-in", showForm)
    .post("/sign-in", limitBody(MAX_SIGN_IN_BYTES), signIn)
    .post("/sign-out", signOut);
}
