import { MAX_EXPORT_LINE_BYTES, SetupError, tryRead } from "@hookwell/core";
import { safe } from "@hookwell/operations";
import { readUpTo, sendKeepingBody, traceError, withDeadline } from "@hookwell/service";
import { type ReceivedPage, receivedPage } from "./schemas.ts";

/** A serverless host may have to start admin first. */
const DEADLINE_MS = 60_000;

/** Admin locks out an address that sends ten wrong tokens in a minute, and colleagues may share that address. */
const WRONG_TOKEN_PAUSE_MS = 30_000;

/** The other admin cannot answer now. */
export class Outage extends Error {}

/** Asking again does not help until someone changes a setting, here or there. */
export class Refusal extends SetupError {
  readonly pauseMs: number | undefined;

  constructor(message: string, pauseMs?: number) {
    super(message);
    this.pauseMs = pauseMs;
  }
}

/** A TLS failure comes from a wrong URL or an untrusted certificate, so waiting does not help. */
function explainSilence(url: string, code: string): Error {
  if (code === "ERR_SSL_WRONG_VERSION_NUMBER") return new Refusal(`${url} does not speak HTTPS. Check --follow.`);
  if (!/CERT|^UNABLE_TO_VERIFY_LEAF_SIGNATURE$/.test(code)) return new Outage(`${url} did not answer (${code}).`);
  return new Refusal(
    `${url} has a certificate that is not trusted (${code}). Check --follow, or name a private CA's file in NODE_EXTRA_CA_CERTS.`,
  );
}

function explain(url: string, status: number, code: unknown, detail: string): Error {
  if (status >= 500 || status === 408 || status === 429)
    return new Outage(safe`${url} answered ${status}. ${detail}`.trim());
  if (status === 401)
    return new Refusal(`${url} refused the token. Check HOOKWELL_FOLLOW_TOKEN.`, WRONG_TOKEN_PAUSE_MS);
  if (code === "forbidden") {
    return new Refusal(
      `${url} lets only an operator read payloads, and HOOKWELL_FOLLOW_TOKEN is a viewer's. Use an operator's token.`,
    );
  }
  if (code === "invalid_request") return new Refusal(safe`${url} refused the filters. ${detail}`);
  if (code === "not_found") {
    return new Refusal(`${url} cannot be followed. Give --follow the console's first page, or upgrade that Hookwell.`);
  }
  if (status >= 300 && status < 400) {
    return new Refusal(
      `${url} answered with a redirect, which the token does not follow. Give --follow the final address, and let /api/v1 pass any sign-in page.`,
    );
  }
  return new Refusal(
    `${url} answered ${status}, and does not look like Hookwell's admin. Give --follow the console's address.`,
  );
}

/** Throws an Outage or a Refusal. */
export async function askAdmin(
  url: string,
  token: string,
  query: Partial<Record<string, string>>,
  stopping: AbortSignal,
): Promise<ReceivedPage> {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) if (value !== undefined) search.set(name, value);
  const headers = { authorization: `Bearer ${token}`, accept: "application/json" };
  const { status, body } = await withDeadline(DEADLINE_MS, stopping, async (signal) => {
    const response = await sendKeepingBody(`${url}/api/v1/events/follow?${search}`, { headers, signal });
    return { status: response.status, body: await readUpTo(response, 2 * MAX_EXPORT_LINE_BYTES) };
  }).catch((error) => {
    throw explainSilence(url, traceError(error).code ?? error.name);
  });
  const json = Object(tryRead(() => JSON.parse(body.toString())));
  const page = status === 200 && receivedPage.safeParse(json).data;
  if (page) return page;
  // A proxy's error may quote the request's headers.
  const detail = typeof json.detail === "string" ? json.detail.replaceAll(token, "…").slice(0, 500) : "";
  throw explain(url, status, json.code, detail);
}
