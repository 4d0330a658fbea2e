import { type Delivery, type HeaderMap, type Refusal, refuse } from "../delivery.ts";
import { parseBatch, parseJson } from "../events/json.ts";
import { scalarText } from "../events/storable.ts";
import { formatTimestamp, parseTimestamp, type TimestampFormat } from "./timestamp.ts";

/** One header, or the names under which it may come. The first that is present is read, and the first is written. */
export type HeaderNames = string | readonly [string, ...string[]];

/** In a header of its own, in an item of the signature header such as `t=`, or in a field of a JSON body. */
export type TimestampOptions = { format: TimestampFormat } & (
  | { header: HeaderNames }
  | { prefix: string }
  | { field: string }
);

export const lowerCased = (names: HeaderNames) => [names].flat().map((name) => name.toLowerCase());

export function firstHeader(headers: HeaderMap, names: readonly string[]): string | undefined {
  for (const name of names) if (headers[name] !== undefined) return headers[name];
  return undefined;
}

export const valuesAfter = (items: readonly string[], start: string) =>
  items.filter((item) => item.startsWith(start)).map((item) => item.slice(start.length));

/** A scheme's signed time. `items` are those of the signature header. */
export interface SignedTime {
  read(delivery: Delivery, items: readonly string[]): { text: string; ms?: number } | Refusal;
  write(delivery: Delivery, nowMs: number): { text: string; delivery: Delivery; items: string[] };
}

interface Place {
  name: string;
  find(delivery: Delivery, items: readonly string[]): string[];
  put(delivery: Delivery, text: string): Delivery;
}

function inHeader(names: string[]): Place {
  return {
    name: `The ${names[0]} header`,
    find: ({ headers }) => [firstHeader(headers, names) ?? ""],
    put: (delivery, text) => ({ ...delivery, headers: { ...delivery.headers, [names[0] as string]: text } }),
  };
}

function inField(field: string, format: TimestampFormat): Place {
  const find = ({ body }: Delivery) => [scalarText(Object(parseJson(body))[field]) ?? ""];
  return {
    name: `The body's ${field}`,
    find,
    put(delivery, text) {
      const { payload, serialize } = parseBatch(delivery.body);
      const isObject = typeof payload === "object" && payload !== null && !Array.isArray(payload);
      if (!isObject || find(delivery)[0] === text) return delivery;
      return { ...delivery, body: serialize({ ...payload, [field]: format === "iso" ? text : Number(text) }) };
    },
  };
}

function placeOf(options: TimestampOptions, signatureHeader: string): Place {
  if ("header" in options) return inHeader(lowerCased(options.header));
  if ("field" in options) return inField(options.field, options.format);
  return {
    name: `The ${options.prefix} item of ${signatureHeader}`,
    find: (_, items) => valuesAfter(items, options.prefix),
    put: (delivery) => delivery,
  };
}

export function signedTime(options: TimestampOptions | undefined, signatureHeader: string): SignedTime {
  if (!options) return { read: () => ({ text: "" }), write: (delivery) => ({ text: "", delivery, items: [] }) };
  const { format } = options;
  const place = placeOf(options, signatureHeader);
  const unit = format === "iso" ? "ISO 8601, with its zone" : `Unix ${format}`;
  return {
    read(delivery, items) {
      const texts = place.find(delivery, items);
      const text = texts[0] ?? "";
      const ms = texts.every((other) => other === text) ? parseTimestamp(text, format) : undefined;
      if (ms !== undefined) return { text, ms };
      return refuse("timestamp_invalid", `${place.name} must hold one time in ${unit}.`);
    },
    write(delivery, nowMs) {
      const text = formatTimestamp(nowMs, format);
      return { text, delivery: place.put(delivery, text), items: "prefix" in options ? [options.prefix + text] : [] };
    },
  };
}
