// Helpers for a preset's `subject`. None of them throws, because one odd field must not cost an event its other subjects.
import type { Payload } from "@hookwell/core";

/** For a field that may be missing, hold one value, or hold a list. */
export const listOf = (value: Payload): Payload[] => [value].flat().filter((item) => item != null);

/** All sources share their subjects, so an id that could equal somebody else's needs a prefix, as in `order:7`. */
export const prefixed = (prefix: string, id: Payload) => (id ? `${prefix}:${id}` : undefined);

/** For an international number that may lack its `+`. Returns undefined for anything else. */
export const withPlus = (number: Payload) =>
  /^\+?\d{7,15}$/.test(number) ? `+${String(number).replace("+", "")}` : undefined;

/** The addresses in a header such as `Ann <ann@example.com>, bob@example.com`, or in a list of such headers. */
export const addressesIn = (headers: Payload): string[] =>
  listOf(headers)
    .flatMap((header) => (typeof header === "string" ? header.split(/[\s<>,;"()]+/) : []))
    .filter((word) => /.@./.test(word));

/** The number or address in `whatsapp:+15550102030`, `sip:+15550102030@host` or `Ann <sip:ann@host>;tag=1`. */
export function partyIn(uri: Payload): string | undefined {
  const [, user, host] = /\b(?:sips?|tel|whatsapp|rcs):([^@;>\s]+)(@[^:;>?\s]+)?/i.exec(uri) ?? [];
  // Every caller who withholds their number has this name.
  if (!user || /^anonymous$/i.test(user)) return undefined;
  return user.startsWith("+") ? user : user + (host ?? "");
}

/** The values of the fields with a matching name, down to a depth that covers what vendors send. */
export function valuesNamed(name: RegExp, value: Payload, depth = 8): Payload[] {
  if (!(value instanceof Object) || depth === 0) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    name.test(key) ? listOf(inner) : valuesNamed(name, inner, depth - 1),
  );
}
