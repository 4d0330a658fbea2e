// Finds out what a signature scheme protects by trying it, so that `drill` also works for a user's own scheme.
import { type Delivery, parseJson, readOffer, type Source } from "@hookwell/core";

const isJson = (body: Buffer) => parseJson(body) !== undefined;

export const isSignedWith = (source: Source, delivery: Delivery, secret: string): boolean =>
  readOffer(source, delivery)?.matches(source.scheme.importKey(secret)) ?? false;

/** The body with one signed byte changed, and still well formed, so that only verification can refuse it. */
export function changeSignedByte(source: Source, signed: Delivery, secret: string): Buffer<ArrayBuffer> | undefined {
  // The last letter or digit of each value, since a changed field name could get a 400 for the wrong reason.
  const ends = isJson(signed.body) ? /[a-z\d](?="?\s*[,}\]])/gi : /[a-z\d](?=&|$)/gi;
  const places = [...signed.body.toString("latin1").matchAll(ends)];
  // Digits first: they end ids and amounts, where another digit is as valid.
  for (const { 0: char, index } of [...places.filter(([char]) => /\d/.test(char)), ...places]) {
    const body = Buffer.from(signed.body);
    body.write(char === "1" ? "2" : "1", index);
    const changed = { ...signed, body };
    if (isJson(body) === isJson(signed.body) && readOffer(source, changed) && !isSignedWith(source, changed, secret)) {
      return body;
    }
  }
  return undefined;
}

export function signsJsonSpacing(source: Source, signed: Delivery, secret: string): boolean {
  const spaced = { ...signed, body: Buffer.concat([signed.body, Buffer.from(" ")]) };
  return isJson(signed.body) && !isSignedWith(source, spaced, secret);
}

/** The unsigned header in which a sender may ask for a replay window. */
export function findWindowHeader(source: Source, signed: Delivery): string | undefined {
  const asked = new Set<string>();
  const watched = new Proxy(signed.headers, {
    get(headers, name: string) {
      asked.add(name);
      return headers[name];
    },
  });
  readOffer(source, { ...signed, headers: watched });
  const asking = (name: string) => ({ ...signed, headers: { ...signed.headers, [name]: "7" } });
  return [...asked].find((name) => readOffer(source, asking(name))?.windowSeconds === 7);
}
