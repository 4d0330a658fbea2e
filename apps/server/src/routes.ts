import { tryRead } from "@hookwell/core";
import type { CheckedOptions } from "./options.ts";

/** What a path leads to. `source` is empty where the path is under `ingestPath` but cannot be an endpoint. */
export type Route = { to: "intake"; source: string; tenant: string | undefined } | { to: "admin"; rest: string };

function restAfter(prefix: string | undefined, path: string): string | undefined {
  return prefix !== undefined && `${path}/`.startsWith(`${prefix}/`) ? path.slice(prefix.length) : undefined;
}

/** As in standalone ingest, a segment with a broken escape stays as it was sent. */
const decode = (segment: string) => tryRead(() => decodeURIComponent(segment)) ?? segment;

export const withoutQuery = (url = "") => url.split("?", 1)[0] as string;

/** Returns undefined for a path that is not Hookwell's. Where one prefix is inside the other, the longer one wins. */
export function findRoute({ ingestPath, adminPath }: CheckedOptions, path: string): Route | undefined {
  const forIntake = restAfter(ingestPath, path);
  const forAdmin = restAfter(adminPath, path);
  if (forAdmin !== undefined && forAdmin.length < (forIntake?.length ?? Number.POSITIVE_INFINITY)) {
    return { to: "admin", rest: forAdmin };
  }
  if (forIntake === undefined) return undefined;
  const [, source = "", tenant] = /^\/([^/]+)(?:\/([^/]+))?\/?$/.exec(forIntake) ?? [];
  return { to: "intake", source: decode(source), tenant: tenant && decode(tenant) };
}

/** A standard Request has these. */
export type RequestParts = Pick<Request, "url" | "method" | "signal"> & Pick<RequestInit, "headers" | "body">;

/**
 * Returns the request as admin would get it from a proxy that names its prefix. Admin's links are then absolute, so
 * they work whether the app's framework adds a final slash or removes it.
 */
export function toAdminRequest(request: RequestParts, publicPath: string, rest: string): Request {
  const headers = new Headers(request.headers);
  const ownPrefix = publicPath.slice(0, publicPath.length - rest.length);
  const proxyPrefix = /^(?:\/[\w.~%-]+)+(?=\/?$)/.exec(headers.get("x-forwarded-prefix") ?? "")?.[0] ?? "";
  const prefix = restAfter(proxyPrefix, ownPrefix) === undefined ? proxyPrefix + ownPrefix : ownPrefix;
  headers.set("x-forwarded-prefix", prefix);
  const url = new URL(request.url);
  url.pathname = prefix + rest;
  const { method, body, signal } = request;
  return new Request(url, { method, headers, body, signal, duplex: "half" });
}
