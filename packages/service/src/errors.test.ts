import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { errorCode, traceError } from "./errors.ts";

const HERE = fileURLToPath(import.meta.url);
// It is put together, so that it is not a word of this file.
const PRIVATE = ["z", "o", "e"].join("");

const IMITATIONS = [
  `<${PRIVATE}> 12:30:45`,
  `${PRIVATE}@example.com (/app/x.js:1:2)`,
  `${PRIVATE} (node:internal/process/task_queues:95:5)`,
  `${PRIVATE} (<anonymous>)`,
  `/${PRIVATE}/..${HERE}:1:2`,
  `${PRIVATE} (${HERE}:1:2)`,
  `file://${HERE}?${PRIVATE}:1:2`,
  `${HERE}:4242424242:1`,
];
const MESSAGE = ["refused", ...IMITATIONS.map((line) => `    at ${line}`)].join("\n");

function makeError(message: string) {
  return new Error(message);
}

const CHANGES: Record<string, (error: Error) => unknown> = {
  "nothing changes": () => {},
  "the message is replaced": (error) => (error.message = "failed"),
  "the message is emptied": (error) => (error.message = ""),
  "the message is cut to its first line": (error) => (error.message = "refused"),
  "the message is prefixed": (error) => (error.message = `while saving: ${error.message}`),
  "the name changes": (error) => (error.name = MESSAGE),
  "a cause is appended": (error) => (error.stack += `\nCaused by: ${makeError(MESSAGE).stack}`),
};

describe.each([true, false])("with a stack that was read before: %s", (wasRead) => {
  test.each(Object.entries(CHANGES))("only real frames are traced when %s", (_, change) => {
    const error = makeError(MESSAGE);
    if (wasRead) void error.stack;
    change(error);
    const { frames } = traceError(error);
    expect(frames.join("\n")).not.toMatch(new RegExp(`${PRIVATE}|4242`));
    expect(frames).toContainEqual(expect.stringContaining(`at makeError (${HERE}:`));
    expect(traceError(error).frames).toEqual(frames);
  });
});

test("tracing leaves the stack as it would have been, and keeps the frames of code that is in no file", () => {
  const prepare = Error.prepareStackTrace;
  const error = new Function("return function bundled() { return new Error('failed') }")()();
  expect(traceError(error).frames[0]).toContain("bundled");
  expect(error.stack).toMatch(/^Error: failed\n {4}at bundled/);
  expect(Error.prepareStackTrace).toBe(prepare);
});

test("a payload that is copied onto an error gives it no class, code or frame", () => {
  const payload = { constructor: { name: PRIVATE }, code: "DE89370400440532013000", stack: `    at ${IMITATIONS[1]}` };
  expect(traceError(Object.assign(makeError("failed"), payload))).toEqual({ class: "Error", frames: [] });
  const codes = ["23505", "40P01", "P2002", "ERR_HTTP2_ERROR", "483920"];
  expect(codes.map((code) => errorCode({ code }))).toEqual([...codes.slice(0, -1), undefined]);
});

test("an error from another realm, or with a stack that throws, is traced", () => {
  expect(traceError(runInNewContext("new TypeError('failed')")).class).toBe("TypeError");
  const error = Object.defineProperty(makeError("failed"), "stack", { get: () => JSON.parse("{") });
  expect(traceError(error)).toEqual({ class: "Error", frames: [] });
});
