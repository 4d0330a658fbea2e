// Admin is never told its public path. Every link that it writes is relative. If a proxy leaves a prefix in the path,
// admin finds it as the part before the first route name that it knows.
const KNOWN_NAME =
  /\/(?:api\/v\d+|assets|audit|catch-up|doctor|entities|erase|events|handlers|healthz|queues|readyz|reindex|rejections|search|seed|sign-in|sign-out|tenants)(?:\/|$)/;

function forwardedPrefix(request: Request): string | undefined {
  const prefix = request.headers.get("x-forwarded-prefix")?.replace(/\/$/, "");
  return prefix && /^(?:\/[\w.~%-]+)+$/.test(prefix) ? prefix : undefined;
}

function withoutPrefix(request: Request): string {
  const prefix = forwardedPrefix(request);
  const { pathname } = new URL(request.url);
  const path = prefix && `${pathname}/`.startsWith(`${prefix}/`) ? pathname.slice(prefix.length) : pathname;
  return path.slice(KNOWN_NAME.exec(path)?.index ?? path.lastIndexOf("/"));
}

/** The path that routes are matched against. */
export const routeOf = (request: Request) => withoutPrefix(request).replace(/\/$/, "") || "/";

/** A URL that leads from this request to the console's first page, and ends in a slash. */
export function rootOf(request: Request): string {
  const prefix = forwardedPrefix(request);
  if (prefix) return `${prefix}/`;
  return "../".repeat(withoutPrefix(request).split("/").length - 2) || "./";
}

/** This request's own URL, from the root. */
export const placeOf = (request: Request) => withoutPrefix(request).slice(1) + new URL(request.url).search;
