import { hash } from "node:crypto";
import type { Content, Scalar } from "../config/provider.ts";
import type { Source } from "../config/source.ts";
import { readTenant } from "../config/tenants.ts";
import { type Delivery, type HeaderMap, type Refusal, type Reply, refuse } from "../delivery.ts";
import type { EventKey } from "../ids.ts";
import { HIGHEST_MAX_BODY_BYTES, MAX_BATCH_EVENTS } from "../limits.ts";
import { parseBatch, serializeAsSpelled } from "./json.ts";
import { inflate, jsonBytes, type Payload, parseContent } from "./payload.ts";
import { indexableId, scalarText, storableText, tryRead } from "./storable.ts";

export interface NewEvent {
  key: EventKey;
  /** The key that it had before a correction, if that differs. */
  formerKey?: EventKey;
  /** The body's SHA-256 in hex, where it is a second unique key. */
  digest: string | null;
  type: string;
  /** From `tenants.from`. */
  tenant?: string;
  body: Buffer;
}

/** The contents of a verified delivery. A handshake has a reply and no events. */
export interface Identified {
  events: NewEvent[];
  reply?: Reply;
}

function asKey(read: () => Scalar): string | undefined {
  const id = scalarText(tryRead(read));
  return id === undefined ? undefined : indexableId(id);
}

/** The provider's id for an event, if it finds one. */
export const readKey = ({ provider }: Source, content: Content) => asKey(() => provider.key?.(content));

/** `whole` is the delivery, of which `content` may be one item. */
function identifyEvent(source: Source, content: Content, whole: Content): NewEvent {
  const { provider } = source;
  const key = readKey(source, content) ?? hash("sha256", content.body);
  const formerKey = provider.formerKey && asKey(() => provider.formerKey?.(content, whole));
  return {
    key,
    formerKey: formerKey === key ? undefined : formerKey,
    digest: provider.distinctBodies ? hash("sha256", content.body) : null,
    type: storableText(scalarText(tryRead(() => provider.type?.(content))) ?? "unknown"),
    tenant: readTenant(source, content),
    body: content.body,
  };
}

function splitBatch(source: Source, whole: Content, inflated: Buffer): Content[] | Refusal {
  const { split } = source.provider;
  if (!split) return [whole];
  const { payload, serialize } = parseBatch(jsonBytes(inflated, whole.headers));
  const items = tryRead(() => split({ ...whole, payload }));
  if (!Array.isArray(items) || items.length === 0) return [whole];
  if (items.length > MAX_BATCH_EVENTS) {
    return refuse("body_too_large", `The batch has ${items.length} events; the limit is ${MAX_BATCH_EVENTS}.`);
  }
  const { headers } = whole;
  const contents: Content[] = [];
  // If each item has a copy of the envelope, the items together can be much larger than the batch.
  let bytes = 0;
  for (const item of items) {
    const body = serialize(item);
    bytes += body.length;
    if (bytes > HIGHEST_MAX_BODY_BYTES) {
      return refuse("body_too_large", `The batch's events add up to more than ${HIGHEST_MAX_BODY_BYTES} bytes.`);
    }
    contents.push({ body, headers, payload: parseContent(body, headers) });
  }
  return contents;
}

/** Splits a verified delivery into events. It is refused only if it exceeds a size limit, never for its content. */
export function identifyDelivery(source: Source, delivery: Delivery, secret: string): Identified | Refusal {
  const { body, headers } = delivery;
  const { maxBodyBytes } = source.options;
  const inflated = inflate(body, headers, maxBodyBytes);
  if (!inflated) return refuse("body_too_large", `The body inflates to over ${maxBodyBytes} bytes (maxBodyBytes).`);

  const whole: Content = { body, headers, payload: parseContent(inflated, headers) };
  const handshake = tryRead(() =>
    source.provider.handshake?.post?.({ ...whole, secret, options: { ...source.options } }),
  );
  if (handshake) return { events: [], reply: handshake };

  const contents = splitBatch(source, whole, inflated);
  if (!Array.isArray(contents)) return contents;
  return {
    events: contents.map((content) => identifyEvent(source, content, whole)),
    reply: tryRead(() => source.provider.reply?.(whole)),
  };
}

/**
 * Identifies an event from a vendor's list as its delivery would be. Undefined if the provider finds no key in it: the
 * delivery's key is then the digest of its exact bytes, which a list does not give.
 */
export function identifyListed(source: Source, payload: Payload, headers: HeaderMap): NewEvent | undefined {
  const content = { payload, headers, body: serializeAsSpelled(payload) };
  return readKey(source, content) === undefined ? undefined : identifyEvent(source, content, content);
}
