import { createSecretKey, type KeyObject } from "node:crypto";
import { brotliDecompressSync, gzipSync, unzipSync } from "node:zlib";
import {
  DEFAULT_MAX_BODY_BYTES,
  type HeaderMap,
  type LiveSecret,
  parseJson,
  permutations,
  type Source,
  tryRead,
  webhookPath,
} from "@hookwell/core";
import { indentJson, jsonTokens, unescapeToken } from "../content.ts";

/** A value that the sender may have used instead of ours, with words that describe the difference. */
export type Variant<Value> = [how: string, value: Value | undefined];

const importing =
  (source: Source) =>
  (how: string, text: string): Variant<KeyObject> => [how, tryRead(() => source.scheme.importKey(text))];

export function spacedSecrets(source: Source, { value }: LiveSecret): Variant<KeyObject>[] {
  const as = importing(source);
  const bare = value.trim();
  return [
    as("without the white space around it", bare),
    as("without the white space and invisible characters in it", value.replace(/[\s\p{Cf}]/gu, "")),
    as("with a line feed after it", `${bare}\n`),
    as("with CRLF after it", `${bare}\r\n`),
    as("with a carriage return after it", `${bare}\r`),
    as("with a space after it", `${bare} `),
    as("with a space before it", ` ${bare}`),
    as("with a tab after it", `${bare}\t`),
  ];
}

export function recodedSecrets(source: Source, { value, key }: LiveSecret): Variant<KeyObject>[] {
  const as = importing(source);
  const unquoted = as("without the quotes around it", value.replace(/^(["'])(.*)\1$/, "$2"));
  if (key.type !== "secret") return [unquoted];
  const asBytes = (how: string, bytes: Buffer): Variant<KeyObject> => [
    how,
    bytes.length > 0 ? createSecretKey(bytes) : undefined,
  ];
  const unprefixed = value.replace(/^[a-z]+_/i, "");
  return [
    unquoted,
    asBytes("as plain text, not decoded", Buffer.from(value)),
    asBytes("as plain text without its prefix", Buffer.from(unprefixed)),
    as("with whsec_ before it", `whsec_${value}`),
    asBytes("in Latin-1", Buffer.from(value, "latin1")),
    ...(["base64", "hex"] as const).flatMap((encoding) => [
      asBytes(`decoded from ${encoding}`, Buffer.from(value, encoding)),
      asBytes(`without its prefix and decoded from ${encoding}`, Buffer.from(unprefixed, encoding)),
      as(`decoded from ${encoding}`, Buffer.from(value, encoding).toString().trim() || value),
      asBytes(`encoded as ${encoding}`, Buffer.from(Buffer.from(value).toString(encoding))),
    ]),
  ];
}

const escapeAll = (json: string) =>
  json.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

function* jsonSpellings(text: string): Generator<[string, string]> {
  const asSent = jsonTokens(text);
  const unescaped = asSent.map(unescapeToken);
  const spellings: [string, string[]][] = [
    ["", asSent],
    [" and no escapes", unescaped],
    [" and \\u escapes", unescaped.map(escapeAll)],
    [" and \\u and \\/ escapes", unescaped.map((token) => escapeAll(token).replaceAll("/", "\\/"))],
  ];
  for (const [escapes, tokens] of spellings) {
    yield [`as JSON with no spaces${escapes}`, tokens.join("")];
    yield [
      `as JSON with a space after each comma and colon${escapes}`,
      tokens.map((token) => (/^[,:]$/.test(token) ? `${token} ` : token)).join(""),
    ];
    // Indenting a deep body multiplies its size, and anyone can send one.
    if (tokens.length > 50_000) continue;
    yield [`as JSON indented by two spaces${escapes}`, indentJson(tokens)];
    yield [`as JSON indented by four spaces${escapes}`, indentJson(tokens, "    ")];
    yield [`as JSON indented by tabs${escapes}`, indentJson(tokens, "\t")];
  }
}

export function* rewrittenBodies(body: Buffer): Generator<Variant<Buffer>> {
  const text = body.toString();
  const spellings: [string, string][] = [
    ["without the white space or byte order mark around it", text.trim()],
    ["with a final line feed", `${text}\n`],
    ["with a final CRLF", `${text}\r\n`],
    ["with LF line ends", text.replaceAll("\r\n", "\n")],
    ["with CRLF line ends", text.replace(/\r?\n/g, "\r\n")],
    ["as a form with + for spaces", text.replaceAll("%20", "+")],
    ["as a form with %20 for spaces", text.replaceAll("+", "%20")],
    ["in UTF-8, where it came in Latin-1", body.toString("latin1")],
  ];
  for (const [how, spelled] of spellings) yield [how, Buffer.from(spelled)];
  yield ["before its UTF-8 was encoded a second time", Buffer.from(text, "latin1")];
  if (parseJson(body) === undefined) return;
  for (const [how, json] of jsonSpellings(text)) {
    yield [how, Buffer.from(json)];
    yield [`${how}, with a final line feed`, Buffer.from(`${json}\n`)];
  }
}

export function recompressedBodies(body: Buffer): Variant<Buffer>[] {
  const bound = { maxOutputLength: DEFAULT_MAX_BODY_BYTES };
  return [
    [
      "before it was compressed",
      tryRead(() => unzipSync(body, bound)) ?? tryRead(() => brotliDecompressSync(body, bound)),
    ],
    ["in gzip, which was undone on the way", gzipSync(body)],
  ];
}

/** The URLs that a vendor may have in place of `publicUrl`, from near misses and from what proxies reported. */
export function likelyUrls(source: Source, headers: HeaderMap): string[] {
  const { publicUrl = "" } = source.options;
  const [, host = "", path = ""] = /^https?:\/\/([^/]*)(.*)$/.exec(publicUrl) ?? [];
  const reported = [headers["x-forwarded-host"]?.split(",")[0]?.trim(), headers.host];
  const hosts = [host, ...reported.filter((one) => one !== undefined)].flatMap((one) => {
    const bare = one.replace(/:\d+$/, "");
    return [one, bare, `${bare}:443`, bare.startsWith("www.") ? bare.slice(4) : `www.${bare}`];
  });
  const paths = [
    path.replace(/\/$/, ""),
    webhookPath(source),
    `${headers["x-forwarded-prefix"] ?? ""}${webhookPath(source)}`,
  ];
  const urls = hosts.flatMap((one) => paths.flatMap((rest) => [`https://${one}${rest}`, `http://${one}${rest}`]));
  return [...new Set(urls.flatMap((url) => [url, `${url}/`]))];
}

// Five parameters have 120 orders, and each costs a signature check.
const MAX_REORDERED_PARAMETERS = 5;

/** The queries that a sender may have signed before it, or a proxy, escaped or sorted the parameters. */
export function* respelledQueries(query: string): Generator<Variant<string>> {
  const parameters = query.slice(1).split("&");
  const reordered =
    parameters.length <= MAX_REORDERED_PARAMETERS ? permutations(parameters) : [parameters, parameters.toSorted()];
  for (const order of reordered) {
    const text = order.join("&");
    const isReordered = text !== query.slice(1);
    const and = isReordered ? " and in another order" : "";
    if (isReordered) yield ["in another order", `?${text}`];
    yield [`unescaped${and}`, tryRead(() => `?${decodeURIComponent(text)}`)];
    yield [`escaped${and}`, `?${new URLSearchParams(text)}`];
    yield [`with %20 for spaces${and}`, `?${text.replaceAll("+", "%20")}`];
  }
}
