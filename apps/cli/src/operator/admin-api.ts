import { SetupError } from "@hookwell/core";
import type { Operation, RequestOptions } from "@hookwell/operations";
import { readSetting, traceError } from "@hookwell/service";
import { CommanderError } from "commander";
import { printError } from "../print.ts";
import { readRoute, safe } from "./definitions.ts";

const DEADLINE_MS = 120_000;

async function findAdmin(): Promise<{ url: string; token: string; foundBy: string }> {
  // `HOOKWELL_ADMIN_URL=` is how a command is kept from production, so it also overrides HOOKWELL_ADMIN_URL_FILE.
  const url = process.env.HOOKWELL_ADMIN_URL === "" ? undefined : readSetting("HOOKWELL_ADMIN_URL");
  const token = readSetting("HOOKWELL_ADMIN_TOKEN");
  const dev = url && token ? undefined : (await import("@hookwell/local")).findRunningDev();
  // The token of `hookwell dev` is sent only to `hookwell dev` itself.
  if (dev && (!url || url.replace(/\/+$/, "") === dev.adminUrl))
    return { url: dev.adminUrl, token: dev.adminToken, foundBy: "hookwell dev" };
  if (!url) {
    throw new SetupError(
      "No admin was found. Set HOOKWELL_ADMIN_URL and HOOKWELL_ADMIN_TOKEN, or run this in the folder of a running `hookwell dev`.",
    );
  }
  if (!/^https?:\/\/[^@?#]+$/i.test(url) || !URL.canParse(url)) {
    throw new SetupError("HOOKWELL_ADMIN_URL must be the console's address, as in http://127.0.0.1:3001.");
  }
  if (!token || !/^[ -~]+$/.test(token)) throw new SetupError("Set HOOKWELL_ADMIN_TOKEN to the token that admin has.");
  return { url: url.replace(/(\/api\/v1)?\/*$/, ""), token, foundBy: "HOOKWELL_ADMIN_URL" };
}

/** A variable left in a shell or in `.env` may point at production. `findAdmin` accepts no URL with credentials. */
export async function nameAdmin(): Promise<void> {
  const { url, foundBy } = await findAdmin();
  printError(safe`Admin: ${url} (${foundBy})`);
}

/** Puts the input where the operation's route takes it: in the path, the query or a JSON body. */
function encode(operation: Operation, input: Record<string, unknown>, upload: RequestOptions["upload"]) {
  const { method, path } = readRoute(operation);
  if (method === "POST" && !upload) return { method, path, body: JSON.stringify(input) };
  const filledIn = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(input[name])));
  if (filledIn !== path) return { method, path: filledIn };
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(input)) if (value !== undefined) query.set(name, String(value));
  return { method, path: `${path}?${query}`, body: upload };
}

export async function request<Input>(
  operation: Operation<Input>,
  input: Input,
  { upload, hasNoDeadline }: RequestOptions = {},
): Promise<Response> {
  const { url, token } = await findAdmin();
  const { method, path, body } = encode(operation, Object(input), upload);
  const response = await fetch(`${url}/api/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${token}`, "content-type": operation.upload?.mediaType ?? "application/json" },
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

export async function call<Input, Answer>(operation: Operation<Input, Answer>, input: Input, options?: RequestOptions) {
  return (await request(operation, input, options)).json() as Promise<Answer>;
}
