// A browser sends cookies, and a sign-on proxy adds its headers, whichever site caused the request. So a change that is
// admitted by either must also carry a CSRF token, which only the console's own pages hold.
import { equalInConstantTime } from "@hookwell/core";
import type { MiddlewareHandler } from "hono";
import { isForApi, type Problem, refuse } from "../console/parts/problem.tsx";
import type { AdminContext, AdminEnv } from "../env.ts";

export const FORGED: Problem = {
  status: 403,
  code: "csrf_failed",
  detail: "This change did not come from a current console page. Reload the page and try again.",
};

export const isFromAnotherSite = (c: AdminContext) => /^(cross|same)-site$/.test(c.req.header("sec-fetch-site") ?? "");

async function offeredCsrfToken(c: AdminContext): Promise<string> {
  return c.req.header("x-csrf-token") ?? (isForApi(c) ? "" : String((await c.req.parseBody()).csrf));
}

export const refuseForgeries: MiddlewareHandler<AdminEnv> = async (c, next) => {
  const accepted = c.var.csrfTokens;
  if (!accepted || ["GET", "HEAD"].includes(c.req.method)) return next();
  if (isFromAnotherSite(c)) return refuse(c, FORGED);
  const offered = await offeredCsrfToken(c);
  return accepted.some((token) => equalInConstantTime(offered, token)) ? next() : refuse(c, FORGED);
};
