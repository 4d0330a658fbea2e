import { equalInConstantTime } from "@hookwell/core";
import type { Log } from "@hookwell/service";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getCookie } from "hono/cookie";
import { serialize } from "hono/utils/cookie";
import { signInPage } from "../console/pages/sign-in.tsx";
import { redirect } from "../console/parts/page.tsx";
import { isForApi, type Problem, refuse, wantsPage } from "../console/parts/problem.tsx";
import type { AdminContext, AdminEnv } from "../env.ts";
import { placeOf } from "../path-prefix.ts";
import { GuessLimit } from "./guess-limit.ts";
import { LIFETIME_MS, type Passes } from "./passes.ts";

const COOKIE = "hookwell_admin";
const MAX_FORM_BYTES = 16 * 1024 * 1024;
// Signing in leads nowhere but to a page of ours.
const OWN_PLACE = /^[\w-]+(?:\/[\w-]+)*(?:\?[!-~]*)?$/;

const NO_TOKEN: Problem = {
  status: 401,
  code: "unauthorized",
  detail: "Send HOOKWELL_ADMIN_TOKEN as `Authorization: Bearer <token>`, or sign in.",
};
const WRONG_TOKEN: Problem = { ...NO_TOKEN, detail: "That is not this deployment's HOOKWELL_ADMIN_TOKEN." };
const WRONG_LINK: Problem = { ...NO_TOKEN, detail: "That link has expired, or the token has changed since." };
const FORGED: Problem = {
  status: 403,
  code: "csrf_failed",
  detail: "This change did not come from a current console page. Reload the page and try again.",
};

const limitBody = (maxSize: number) =>
  bodyLimit({
    maxSize,
    onError(c) {
      // The rest of the body stays unread, so the connection cannot serve another request.
      c.header("connection", "close");
      return refuse(c, { status: 413, code: "body_too_large", detail: `A form may hold ${maxSize} bytes.` });
    },
  });

const isFromElsewhere = (c: AdminContext) => /^(cross|same)-site$/.test(c.req.header("sec-fetch-site") ?? "");

function setCookie(c: AdminContext, value: string, maxAge: number): void {
  const secure = ["origin", "x-forwarded-proto"].some((name) => /^https\b/i.test(c.req.header(name) ?? ""));
  // With no Path a browser takes that of the sign-in page, which is the prefix that only it knows.
  c.header("set-cookie", serialize(COOKIE, value, { httpOnly: true, sameSite: "Lax", secure, maxAge }));
}

async function offeredCsrfToken(c: AdminContext): Promise<string> {
  return c.req.header("x-csrf-token") ?? (isForApi(c) ? "" : String((await c.req.parseBody()).csrf));
}

/** Signs in and out, and lets no other request past without the token or a cookie. */
export function createAccess(token: string, passes: Passes, log: Log): Hono<AdminEnv> {
  const limit = new GuessLimit();

  /** A caller over the limit is refused unheard, or the reply would still tell a right guess from a wrong one. */
  function tryCredential(c: AdminContext, isRight: () => boolean, wrong: Problem): Problem | undefined {
    const peer = c.env.incoming.socket.remoteAddress ?? "unknown";
    const caller = { peer, client: c.req.header("x-forwarded-for")?.split(",").at(-1)?.trim() ?? "" };
    const seconds = limit.secondsToWait(caller);
    if (seconds > 0) {
      c.header("retry-after", String(seconds));
      return { status: 429, code: "too_many_attempts", detail: `Too many wrong tokens. Try again in ${seconds} s.` };
    }
    if (isRight()) return undefined;
    limit.countWrong(caller);
    log.warn({ peer }, "a wrong admin token was refused");
    return wrong;
  }

  function validCookie(c: AdminContext): string | undefined {
    const cookie = getCookie(c, COOKIE);
    return cookie && passes.isValid("cookie", cookie) ? cookie : undefined;
  }

  return new Hono<AdminEnv>()
    .get("/sign-in", (c) => (validCookie(c) ? redirect(c, "") : signInPage(c, { next: "" })))
    .post("/sign-in", limitBody(16_384), async (c) => {
      if (isFromElsewhere(c)) return refuse(c, FORGED);
      const form = await c.req.parseBody();
      const next = OWN_PLACE.exec(String(form.next ?? ""))?.[0] ?? "";
      const problem = form.link
        ? tryCredential(c, () => passes.isValid("link", String(form.link)), WRONG_LINK)
        : tryCredential(c, () => equalInConstantTime(String(form.token ?? "").trim(), token), WRONG_TOKEN);
      if (problem) return signInPage(c, { next, ...problem });
      setCookie(c, passes.issue("cookie"), LIFETIME_MS.cookie / 1000);
      return redirect(c, next);
    })
    .use(async (c, next) => {
      const bearer = /^Bearer +(.+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
      const cookie = validCookie(c);
      if (cookie) c.set("csrfToken", passes.csrfToken(cookie));
      else {
        const problem = bearer ? tryCredential(c, () => equalInConstantTime(bearer, token), WRONG_TOKEN) : NO_TOKEN;
        if (problem) {
          c.header("www-authenticate", "Bearer");
          if (bearer || !wantsPage(c)) return refuse(c, problem);
          return signInPage(c, { next: c.req.method === "GET" ? placeOf(c.req.raw) : "", status: 401 });
        }
      }
      c.set("admitted", true);
      await next();
    })
    .use((c, next) => (isForApi(c) ? next() : limitBody(MAX_FORM_BYTES)(c, next)))
    .use(async (c, next) => {
      const expected = c.get("csrfToken");
      if (!expected || ["GET", "HEAD"].includes(c.req.method)) return next();
      const isGenuine = !isFromElsewhere(c) && equalInConstantTime(await offeredCsrfToken(c), expected);
      return isGenuine ? next() : refuse(c, FORGED);
    })
    .post("/sign-out", (c) => {
      const cookie = validCookie(c);
      if (cookie) passes.revoke(cookie);
      setCookie(c, "", 0);
      return redirect(c, "sign-in");
    });
}
