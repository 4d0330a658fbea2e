import { getCookie } from "hono/cookie";
import { serialize } from "hono/utils/cookie";
import type { AdminContext } from "../env.ts";

const NAME = "hookwell_admin";

export const readCookie = (c: AdminContext) => getCookie(c, NAME);

export function writeCookie(c: AdminContext, value: string, lifetimeMs: number): void {
  const secure = ["origin", "x-forwarded-proto"].some((name) => /^https\b/i.test(c.req.header(name) ?? ""));
  const maxAge = lifetimeMs / 1000;
  // Without a Path, the browser uses the sign-in page's folder. That is the path prefix, which admin does not know.
  c.header("set-cookie", serialize(NAME, value, { httpOnly: true, sameSite: "Lax", secure, maxAge }));
}
