import { randomUUID } from "node:crypto";
import type { Source } from "../config/source.ts";
import type { Delivery, HeaderMap } from "../delivery.ts";
import { parsePayload } from "../events/payload.ts";
import type { Keys } from "./keys.ts";

export interface Draft {
  /** Sent as JSON, or as a form if that is what the vendor sends. The provider's sample by default. */
  payload?: unknown;
  /** Sent exactly as given, in place of `payload`. */
  body?: string | Uint8Array;
  /**
   * Goes into the sample, and into the header that carries it where the vendor has one. So does `type`. Neither changes
   * your `payload` or `body`. By default, each event gets a new id.
   */
  id?: string;
  type?: string;
  headers?: Record<string, string>;
  /** It starts with `?`. */
  query?: string;
  /** For a source with tenants: whose event it is. With `tenants.from`, the payload must name the same tenant. */
  tenant?: string;
}

const CONTENT_TYPES = { json: "application/json", form: "application/x-www-form-urlencoded" };

/** The request that the vendor would send for a draft, before it is signed. */
export function composeDelivery(source: Source, draft: Draft, nowMs: number): Delivery {
  const { sample } = source.provider;
  const format = sample?.format ?? "json";
  const facts = { id: draft.id ?? `evt_${randomUUID().replaceAll("-", "")}`, type: draft.type, now: new Date(nowMs) };
  const encode = (payload: unknown) =>
    format === "form" ? String(new URLSearchParams(payload as Record<string, string>)) : JSON.stringify(payload);
  const body = Buffer.from(
    draft.body ?? encode(draft.payload ?? sample?.payload(facts) ?? { id: facts.id, type: facts.type ?? "sample" }),
  );
  const given = Object.fromEntries(Object.entries(draft.headers ?? {}).map(([name, v]) => [name.toLowerCase(), v]));
  const typed: HeaderMap = { "content-type": CONTENT_TYPES[format], ...given };
  const vendors = Object.fromEntries(
    Object.entries(sample?.headers?.({ ...facts, payload: parsePayload(body, typed) ?? {} }) ?? {}).map(
      // These may echo the payload, which can hold what a header cannot.
      ([name, value]) => [name, String(value).replace(/[^ -~]/g, "?")],
    ),
  );
  return { method: "POST", query: draft.query ?? "", headers: { ...typed, ...vendors, ...given }, body };
}

/** Adds the credentials and signatures that the source asks for. */
export function authenticate(
  source: Source,
  keys: Omit<Keys, "secrets"> & { secrets: readonly { value: string }[] },
  delivery: Delivery,
  nowMs: number,
): Delivery {
  const headers = { ...delivery.headers };
  if (keys.basicAuth !== undefined) headers.authorization = `Basic ${Buffer.from(keys.basicAuth).toString("base64")}`;
  for (const [header, option] of Object.entries(source.provider.credentials ?? {})) {
    if (keys.options[option] !== undefined) headers[header] = keys.options[option];
  }
  const secrets = keys.secrets.map((secret) => secret.value);
  return source.scheme.sign({ ...delivery, headers }, { secrets, nowMs, publicUrl: source.options.publicUrl });
}
