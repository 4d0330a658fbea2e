// Admin is never told its public path. Every link that it writes is relative. If a proxy leaves a prefix in the path,
// admin finds it as the part before the first route name that it knows.
import type { Context } from "hono";

function forwardedPrefix(request: Request): string | undefined {
  const prefix = request.headers.get("x-forwarded-prefix")?.replace(/\/$/, "");
  return prefix && /^(?:\/[\w.~%-]+)+$/.test(prefix) ? prefix : undefined;
}

/** Returns the function that gives the path to match against `routes`. */
export function createRouteFinder(routes: readonly string[]): (request: Request) => string {
  const names = new Set(routes.flatMap((route) => /^\/(?!api\/)([\w-]+)/.exec(route)?.[1] ?? []));
  const knownName = new RegExp(`/(?:api/v\\d+|${[...names].join("|")})(?:/|$)`);
  return (request) => {
    const prefix = forwardedPrefix(request);
    const { pathname } = new URL(request.url);
    const path = prefix && `${pathname}/`.startsWith(`${prefix}/`) ? pathname.slice(prefix.length) : pathname;
    return path.slice(knownName.exec(path)?.index ?? path.lastIndexOf("/")).replace(/\/$/, "") || "/";
  };
}

/** The request's path from the root, with the slash that it may end in. */
const ownPath = ({ req }: Context) =>
  req.path.slice(1) + (req.path !== "/" && new URL(req.url).pathname.endsWith("/") ? "/" : "");

/** A URL that leads from this request to the console's first page, and ends in a slash. */
export function rootOf(c: Context): string {
  const prefix = forwardedPrefix(c.req.raw);
  if (prefix) return `${prefix}/`;
  return "../".repeat(ownPath(c).split("/").length - 1) || "./";
}

/** This request's own URL, from the root. */
export const placeOf = (c: Context) => ownPath(c) + new URL(c.req.url).search;
