import { hash } from "node:crypto";
import type { Content } from "../config/provider.ts";
import type { Source } from "../config/source.ts";
import { type Delivery, type Refusal, type Reply, refuse } from "../delivery.ts";
import { HIGHEST_MAX_BODY_BYTES, MAX_BATCH_EVENTS } from "../limits.ts";
import { parseBatch } from "./json.ts";
import { inflate, parsePayload } from "./payload.ts";
import { indexableId, scalarText, storableText, tryRead } from "./storable.ts";

export interface NewEvent {
  key: string;
  /** The body's SHA-256 in hex, where it is a second unique key. */
  digest: string | null;
  type: string;
  body: Buffer;
}

/** What a verified delivery turned out to be. A handshake has a reply and no events. */
export interface Identified {
  events: NewEvent[];
  reply?: Reply;
}

function identifyEvent({ provider }: Source, content: Content): NewEvent {
  const digest = () => hash("sha256", content.body);
  const id = scalarText(tryRead(() => provider.key?.(content)));
  return {
    key: id === undefined ? digest() : indexableId(id),
    digest: provider.distinctBodies ? digest() : null,
    type: storableText(scalarText(tryRead(() => provider.type?.(content))) ?? "unknown"),
    body: content.body,
  };
}

function splitBatch(source: Source, whole: Content, inflated: Buffer): Content[] | Refusal {
  const { split } = source.provider;
  if (!split) return [whole];
  const { payload, serialize } = parseBatch(inflated);
  const items = tryRead(() => split({ ...whole, payload }));
  if (!Array.isArray(items) || items.length === 0) return [whole];
  if (items.length > MAX_BATCH_EVENTS) {
    return refuse("body_too_large", `The batch has ${items.length} events; the limit is ${MAX_BATCH_EVENTS}.`);
  }
  const { headers } = whole;
  const contents: Content[] = [];
  // Where each item keeps a copy of the envelope, they can far outweigh the batch.
  let bytes = 0;
  for (const item of items) {
    const body = serialize(item);
    bytes += body.length;
    if (bytes > HIGHEST_MAX_BODY_BYTES) {
      return refuse("body_too_large", `The batch's events come to over ${HIGHEST_MAX_BODY_BYTES} bytes.`);
    }
    contents.push({ body, headers, payload: parsePayload(body, headers) });
  }
  return contents;
}

/** Only a stated limit refuses an authentic delivery. Whatever else it holds becomes an event. */
export function identifyDelivery(source: Source, delivery: Delivery, secret: string): Identified | Refusal {
  const { body, headers } = delivery;
  const { maxBodyBytes } = source.options;
  const inflated = inflate(body, maxBodyBytes);
  if (!inflated) return refuse("body_too_large", `The body inflates to over ${maxBodyBytes} bytes (maxBodyBytes).`);

  const whole: Content = { body, headers, payload: parsePayload(inflated, headers) };
  const handshake = tryRead(() =>
    source.provider.handshake?.post?.({ ...whole, secret, options: { ...source.options } }),
  );
  if (handshake) return { events: [], reply: handshake };

  const contents = splitBatch(source, whole, inflated);
  if (!Array.isArray(contents)) return contents;
  return {
    events: contents.map((content) => identifyEvent(source, content)),
    reply: tryRead(() => source.provider.reply?.(whole)),
  };
}
