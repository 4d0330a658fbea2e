import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_JSON_DEPTH } from "../limits.ts";
import { parseBatch, parseJson, parseKeepingSpelling, serializeAsSpelled } from "./json.ts";

const parse = (text) => parseJson(Buffer.from(text));

test("only integers too large for a number become strings", () => {
  const text = String.raw`[9007199254740991, 9007199254740993, -9007199254740993, 0.12345678901234567890,
    1e21, "9007199254740993", "\"", 9007199254740992, "\\", 12345678901234567890.5]`;
  expect(parse(text)).toEqual([
    ...[9007199254740991, "9007199254740993", "-9007199254740993", Number("0.12345678901234567890")],
    ...[1e21, "9007199254740993", '"', "9007199254740992", "\\", Number("12345678901234567890.5")],
  ]);
});

test("a byte order mark is skipped", () => {
  expect(parse('\uFEFF{"a":1}')).toEqual({ a: 1 });
});

test("nesting past the limit is left unparsed, and brackets in strings do not count", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  expect(parse(nested(MAX_JSON_DEPTH))).toHaveLength(1);
  expect(parse(nested(MAX_JSON_DEPTH + 1))).toBeUndefined();
  expect(parse(`"${nested(1000)}"`)).toBe(nested(1000));
});

test("it agrees with JSON.parse on all else, and never throws", () => {
  const safe = fc.json({ stringUnit: "binary" }).filter((text) => !/\d{16}/.test(text));
  const agrees = fc.property(safe, fc.nat(), (text, cut) => {
    expect(parse(text)).toEqual(JSON.parse(text));
    expect(() => parse(text.slice(0, cut % text.length))).not.toThrow();
  });
  fc.assert(agrees, { seed: 5, numRuns: 1000 });
});

test("an item of a batch keeps the spelling of its numbers", () => {
  const { payload, serialize } = parseBatch(Buffer.from('[ {"id": 9007199254740993, "sum": 1.10, "n": 2, "e": 1E3} ]'));
  expect(serialize(payload[0]).toString()).toBe('{"id":9007199254740993,"sum":1.10,"n":2,"e":1E3}');
});

test("a part of a list is written with its numbers as they came, unless they have been changed", () => {
  const item = '{"id":9007199254740993,"even":9007199254740994,"rates":[1.10,1e3,-0,7],"text":"1.10"}';
  const body = Buffer.from(`{"data":[${item}]}`);
  const list = parseKeepingSpelling(body);
  expect(list).toEqual(parseJson(body));
  expect(String(serializeAsSpelled({ wrapped: list.data[0] }))).toBe(`{"wrapped":${item}}`);
  list.data[0].rates[0] = 2;
  expect(String(serializeAsSpelled(list.data[0].rates))).toBe("[2,1e3,-0,7]");
});

test("the written bytes never change, because stored keys are digests of them", () => {
  const sent = String.raw`{ "b": "\u00e9\/\ud800\u001F", "2": [1.0, -0, 1E+2, 1e400, 12345678901234567890], "1": {},
    "twice": 1.50, "__proto__": { "a": 0.10 }, "twice": 2 }`;
  const written = String.raw`{"1":{},"2":[1.0,-0,1E+2,1e400,12345678901234567890],"b":"é/\ud800\u001f","twice":2,"__proto__":{"a":0.10}}`;
  const { payload, serialize } = parseBatch(Buffer.from(sent));
  expect(String(serialize(payload))).toBe(written);
  expect(String(serializeAsSpelled(parseKeepingSpelling(Buffer.from(sent))))).toBe(written);
});
