import { SetupError } from "@hookwell/core";
import { readSetting, traceError } from "@hookwell/service";
import { CommanderError } from "commander";
import { printError, safe } from "./print.ts";

const DEADLINE_MS = 120_000;

type Query = Record<string, string | boolean | undefined>;

async function findAdmin(): Promise<{ url: string; token: string }> {
  const [url, token] = [readSetting("HOOKWELL_ADMIN_URL"), readSetting("HOOKWELL_ADMIN_TOKEN")];
  const dev = url && token ? undefined : (await import("@hookwell/local")).findRunningDev();
  // The token of `dev` goes to `dev` alone.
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

async function request(path: string, body?: object): Promise<Response> {
  const { url, token } = await findAdmin();
  const response = await fetch(`${url}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: body && JSON.stringify(body),
    redirect: "manual",
    signal: AbortSignal.timeout(DEADLINE_MS),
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
  throw new SetupError(`${url} answered ${response.status}, and not as admin would. Check HOOKWELL_ADMIN_URL.`);
}

export async function get<Answer>(path: string, query: Query = {}): Promise<Answer> {
  const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return (await request(`${path}?${new URLSearchParams(given)}`)).json() as Promise<Answer>;
}

export async function getBytes(path: string): Promise<Buffer> {
  return Buffer.from(await (await request(path)).arrayBuffer());
}

export async function post<Answer>(path: string, body: object): Promise<Answer> {
  return (await request(path, body)).json() as Promise<Answer>;
}
