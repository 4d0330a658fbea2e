import { type Current, PermanentError, parseJson, type RunContext, type Source, scalarText } from "@hookwell/core";
import { findSecret } from "@hookwell/service";
import { refusalError } from "./outside-call.ts";

/** Throws a SetupError for a key that is missing and not optional. */
export function resolveApiKey({ name, options }: Source, directory: string): string | undefined {
  return options.api && findSecret(options.api.key, { owner: `Source "${name}"`, field: "api.key", directory })?.trim();
}

export async function fetchCurrent(
  source: Source,
  directory: string,
  { event, entity, signal }: Pick<RunContext, "event" | "entity" | "signal">,
): Promise<Current> {
  const { provider } = source;
  if (!provider.fetchCurrent)
    throw new PermanentError(`fetchCurrent: the ${provider.name} provider has no API to read.`);
  const key = resolveApiKey(source, directory);
  if (key === undefined)
    throw new PermanentError(`fetchCurrent: give source "${source.name}" api: { key }, then replay.`);
  // fetch would quote a header that it cannot send, and so put the key in the run's error.
  if (/[^ -~]/.test(key))
    throw new PermanentError(`fetchCurrent: api.key of "${source.name}" is not one line of ASCII.`);

  const baseUrl = source.options.api?.baseUrl?.replace(/\/+$/, "");
  const request = provider.fetchCurrent.request({ event, entity, key, baseUrl });
  if (!request) throw new PermanentError(`fetchCurrent: a ${event.type} event names nothing that the API serves.`);

  const headers = { accept: "application/json", "user-agent": "Hookwell", ...request.headers };
  const response = await fetch(request.url, { headers, redirect: "manual", signal });
  if (!response.ok) {
    await response.body?.cancel().catch(() => {});
    throw refusalError(`The ${provider.name} API`, response);
  }
  const raw = parseJson(Buffer.from(await response.arrayBuffer()));
  if (typeof raw !== "object" || raw === null)
    throw new Error(`The ${provider.name} API answered with no JSON object.`);
  return { status: scalarText(provider.fetchCurrent.status(raw)) ?? null, raw };
}
