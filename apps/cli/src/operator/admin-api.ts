import { SetupError } from "@hookwell/core";
import { readSetting, traceError } from "@hookwell/service";
import { CommanderError } from "commander";
import { printError, safe } from "./print.ts";

const DEADLINE_MS = 120_000;

type Query = Record<string, string | number | boolean | undefined>;

async function findAdmin(): Promise<{ url: string; token: string }> {
  const [url, token] = [readSetting("HOOKWELL_ADMIN_URL"), readSetting("HOOKWELL_ADMIN_TOKEN")];
  const dev = url && token ? undefined : (await import("@hookwell/local")).findRunningDev();
  // The token of `hookwell dev` is sent only to `hookwell dev` itself.
  if (dev && (!url || url.replace(/\/+$/, "") === dev.adminUrl)) return { url: dev.adminUrl, token: dev.adminToken };
  if (!url) {
    throw new SetupError(
      "No admin was found. Set HOOKWELL_ADMIN_URL and HOOKWELL_ADMIN_TOKEN, or run this in the folder of a running `hookwell dev`.",
    );
  }
  if (!/^https?:\/\/[^@?#]+$/i.test(url) || !URL.canParse(url)) {
    throw new SetupError("HOOKWELL_ADMIN_URL must be the console's address, as in http://127.0.0.1:3001.");
  }
  if (!token || !/^[ -~]+$/.test(token)) throw new SetupError("Set HOOKWELL_ADMIN_TOKEN to the token that admin has.");
  return { url: url.replace(/(\/api\/v1)?\/*$/, ""), token };
}

interface RequestOptions {
  /** JSON, or the bytes of NDJSON lines. */
  body?: string | Buffer<ArrayBuffer>;
  /** For a download of any length. fetch still gives up on a connection that stays silent. */
  hasNoDeadline?: boolean;
}

async function request(path: string, { body, hasNoDeadline }: RequestOptions = {}): Promise<Response> {
  const { url, token } = await findAdmin();
  const type = Buffer.isBuffer(body) ? "application/x-ndjson" : "application/json";
  const response = await fetch(`${url}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${token}`, "content-type": type },
    body,
    redirect: "manual",
    signal: hasNoDeadline ? undefined : AbortSignal.timeout(DEADLINE_MS),
  }).catch((error) => {
    const cause = traceError(error).code ?? error.name;
    throw new SetupError(`Admin did not answer at ${url} (${cause}). Start it, or correct HOOKWELL_ADMIN_URL.`);
  });
  if (response.ok && !response.headers.get("content-type")?.includes("html")) return response;
  if (response.status === 401) throw new SetupError(`Admin at ${url} refused the token. Check HOOKWELL_ADMIN_TOKEN.`);

  const { code, detail } = Object(await response.json().catch(() => undefined));
  if (code === "invalid_request") {
    printError(safe`${detail}`);
    throw new CommanderError(2, code, detail);
  }
  if (typeof detail === "string" && code !== "unknown_source") throw new SetupError(safe`${detail}`);
  throw new SetupError(
    `${url} answered ${response.status}, and does not look like Hookwell's admin. Check HOOKWELL_ADMIN_URL.`,
  );
}

function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return `${path}?${new URLSearchParams(given)}`;
}

export async function get<Answer>(path: string, query: Query = {}): Promise<Answer> {
  return (await request(withQuery(path, query))).json() as Promise<Answer>;
}

export const getStream = (path: string, query: Query) => request(withQuery(path, query), { hasNoDeadline: true });

export async function postLines<Answer>(path: string, query: Query, body: Buffer<ArrayBuffer>): Promise<Answer> {
  return (await request(withQuery(path, query), { body })).json() as Promise<Answer>;
}

export async function getBytes(path: string): Promise<Buffer> {
  return Buffer.from(await (await request(path)).arrayBuffer());
}

export async function post<Answer>(path: string, body: object): Promise<Answer> {
  return (await request(path, { body: JSON.stringify(body) })).json() as Promise<Answer>;
}
