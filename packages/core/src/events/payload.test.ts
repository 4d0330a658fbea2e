import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { inflate, parsePayload } from "./payload.ts";

const FORM = "application/x-www-form-urlencoded";
const read = (body, type, headers) => parsePayload(Buffer.from(body), { "content-type": type, ...headers });

describe("a declared charset", () => {
  test.each([
    ["charset=windows-1252", "name=J%F6rg+%80%2B", "Jörg €+"],
    ['Charset="ISO-8859-1"', Buffer.from("name=Jörg", "latin1"), "Jörg"],
    ["charset=Shift_JIS", "name=%83A%83C", "アイ"],
    ["charset=utf-8", "name=J%C3%B6rg", "Jörg"],
    ["charset=no-such-charset", "name=J%F6rg", "J\uFFFDrg"],
  ])("a form with %s", (parameter, body, name) => {
    expect(read(body, `${FORM}; ${parameter}`)).toEqual({ name });
  });

  test.each([
    ["iso-8859-1", "latin1"],
    ["utf-16", "utf16le"],
  ])("JSON in %s", (charset, encoding) => {
    for (const name of ["Jörg", "Ann"]) {
      const body = Buffer.from(JSON.stringify({ name }), encoding);
      expect(read(body, `application/json;charset=${charset}`)).toEqual({ name });
    }
  });

  test.each(["windows-1252", "utf-16"])("%s cannot make a captured UTF-8 body another event", (charset) => {
    expect(read('{"id":"é1"}', `application/json; charset=${charset}`)).toEqual({ id: "é1" });
    expect(read("id=%C3%A91", `${FORM}; charset=${charset}`)).toEqual({ id: "é1" });
  });
});

describe.each([
  ["gzip", "gzip", gzipSync],
  ["deflate", "deflate", deflateSync],
  ["bare deflate", "Deflate", deflateRawSync],
  ["Brotli", "br", brotliCompressSync],
])("%s", (_, encoding, compress) => {
  const headers = { "content-encoding": encoding };

  test("is read, up to the limit", () => {
    expect(read(compress('{"id":"a"}'), "application/json", headers)).toEqual({ id: "a" });
    const large = compress(Buffer.alloc(200_000, "a"));
    expect(inflate(large, headers, 200_000)).toHaveLength(200_000);
    expect(inflate(large, headers, 199_999)).toBeUndefined();
  });

  test("leaves a plain body as it is", () => {
    expect(read('{"id":"a"}', "application/json", headers)).toEqual({ id: "a" });
  });
});

test("JSON in a form's field `payload` is in the payload, beside the form's own fields", () => {
  const json = '{"issue":{"id":9007199254740993},"payload":{},"team":"inner"}';
  expect(read(String(new URLSearchParams({ payload: json, team: "outer" })), FORM)).toEqual({
    issue: { id: "9007199254740993" },
    payload: json,
    team: "outer",
  });
  expect(read("payload=%5B1%5D", FORM)).toEqual({ payload: "[1]" });
  expect(read('{"payload":"{\\"a\\":1}"}', FORM)).toEqual({ payload: '{"a":1}' });
});
