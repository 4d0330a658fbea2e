// When a provider or the reading of bodies is corrected, some events get another key than they had. A vendor may retry
// an event across that upgrade, so such an event also carries its former key, and intake checks both.
import { hash } from "node:crypto";
import type { Content } from "../config/provider.ts";
import type { Source } from "../config/source.ts";
import { parseAsUtf8Text } from "./payload.ts";
import { indexableId, scalarText, tryRead } from "./storable.ts";

/** An event's key: the provider's id for it, or else its body's SHA-256. */
export function keyOf({ provider }: Source, content: Content): string {
  const id = scalarText(tryRead(() => provider.key?.(content)));
  return id === undefined ? hash("sha256", content.body) : indexableId(id);
}

/** Hookwell 0.1 read only gzip and UTF-8, and did not look inside a form's field `payload`. */
function keyByFormerReading(source: Source, delivery: Content, inflated: Buffer): string | undefined {
  const { body, headers, payload } = delivery;
  const isGzip = body[0] === 0x1f && body[1] === 0x8b;
  const mayDiffer =
    (inflated !== body && !isGzip) ||
    typeof payload?.payload === "string" ||
    /charset="?(?!utf-?8)\w/i.test(headers["content-type"] ?? "");
  if (!mayDiffer) return undefined;
  const former = parseAsUtf8Text(isGzip ? inflated : body, headers);
  // A batch that could be read was split, and each item had its key as it has today.
  const wasSplit = tryRead(() => source.provider.split?.({ body, headers, payload: former })?.length);
  return wasSplit ? undefined : keyOf(source, { body, headers, payload: former });
}

export type FormerKeyFinder = (content: Content, key: string) => string | undefined;

const noFormerKey: FormerKeyFinder = () => undefined;

/** Returns the function that finds the former key of each event in a delivery. Most events have none. */
export function formerKeyFinder(source: Source, delivery: Content, inflated: Buffer): FormerKeyFinder {
  const byReading = keyByFormerReading(source, delivery, inflated);
  if (byReading === undefined && !source.provider.formerKey) return noFormerKey;
  return (content, key) => {
    const named = scalarText(tryRead(() => source.provider.formerKey?.(content, delivery)));
    const candidates = [named === undefined ? undefined : indexableId(named), byReading];
    return candidates.find((former) => former !== undefined && former !== key);
  };
}
