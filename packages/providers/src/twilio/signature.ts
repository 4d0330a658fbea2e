import { parse, stringify } from "node:querystring";
import { type Delivery, hmac, isRefusal, type Scheme } from "@hookwell/core";
import { digestOf } from "../spelling.ts";

const NOTHING = Buffer.alloc(0);

// Twilio sends a few dozen fields. Sorting a million from an unverified request would block ingest.
const MAX_FIELDS = 1000;

// SHA-1 with the auth token is Twilio's default, and SHA-256 comes with a shared key.
const overFields = hmac({
  algorithm: ["sha1", "sha256"],
  encoding: "base64",
  header: "x-twilio-signature",
  signedContent: "{url}{body}",
});

export const isJson = (body: Buffer) => /^\s*[[{]/.test(body.toString("utf8"));

/** A form as Twilio signs it: each decoded name and value, sorted, with nothing between them. */
export function signedFields(body: Buffer): Buffer {
  const form = parse(body.toString(), "&", "=", { maxKeys: 0 });
  const names = Object.keys(form).sort();
  const parts = names.flatMap((name) => [...new Set([form[name]].flat())].sort().map((value) => name + value));
  return Buffer.from(parts.join(""));
}

/** Twilio keeps or drops the port by product. */
function spellingsOf(url: string): string[] {
  const [, scheme = "", host = "", port, rest = ""] = /^(https?:\/\/)([^/]*?)(:\d+)?(\/.*)?$/.exec(url) ?? [];
  return [scheme + host + rest, scheme + host + (port ?? (scheme === "https://" ? ":443" : ":80")) + rest];
}

/** Twilio signs the URL as it was sent, or after parsing it. These are the spellings that its own SDK accepts. */
function signedUrls(publicUrl: string, query: string): { url: string; query: string }[] {
  const spell = (base: string, queries: string[]) =>
    spellingsOf(base).flatMap((url) => queries.map((query) => ({ url, query })));
  const parsed = URL.canParse(publicUrl + query) ? new URL(publicUrl + query) : undefined;
  if (!parsed) return spell(publicUrl, [query]);
  // With no limit on keys, so that no parameter is left out of what is signed.
  const escaped = parsed.search && `?${stringify(parse(parsed.search.slice(1), "&", "=", { maxKeys: 0 }))}`;
  const all = [...spell(publicUrl, [query]), ...spell(parsed.origin + parsed.pathname, [parsed.search, escaped])];
  return [...new Map(all.map((one) => [one.url + one.query, one])).values()];
}

/** For JSON only the URL is signed, and it holds the body's digest. Undefined where the body is then not covered. */
function signedBody({ query, body }: Delivery): Buffer | undefined {
  const digest = new URLSearchParams(query).get("bodySHA256");
  if (digest !== null) return digest === digestOf(body) ? NOTHING : undefined;
  // The fields of a captured form could be split differently to form JSON, which a handler would then read.
  return isJson(body) ? undefined : signedFields(body);
}

export const signature: Scheme = {
  ...overFields,
  read(delivery, publicUrl = "") {
    // The header first, so that a request with no signature costs no parsing.
    const bare = overFields.read(delivery, publicUrl);
    if (isRefusal(bare)) return bare;
    if (!isJson(delivery.body) && delivery.body.toString("latin1").split("&", MAX_FIELDS + 1).length > MAX_FIELDS) {
      return { code: "signature_malformed", detail: `A signed form may have at most ${MAX_FIELDS} fields.` };
    }
    const body = signedBody(delivery);
    const offers = body
      ? signedUrls(publicUrl, delivery.query).map(({ url, query }) =>
          overFields.read({ ...delivery, query, body }, url),
        )
      : [];
    return { matches: (key) => offers.some((offer) => !isRefusal(offer) && offer.matches(key)) };
  },
  sign(delivery, signing) {
    const { body } = delivery;
    if (!isJson(body)) return { ...overFields.sign({ ...delivery, body: signedFields(body) }, signing), body };
    const query = `${delivery.query ? `${delivery.query}&` : "?"}bodySHA256=${digestOf(body)}`;
    return { ...overFields.sign({ ...delivery, query, body: NOTHING }, signing), body };
  },
};
