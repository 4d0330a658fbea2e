import { expect, test } from "vitest";
import { LIFETIME_MS, Passes } from "./passes.ts";

const passes = new Passes("one-token");

test("a pass expires, and its expiry cannot be moved", () => {
  const pass = passes.issue("cookie", 0);
  expect(passes.isValid("cookie", pass, LIFETIME_MS.cookie - 1)).toBe(true);
  expect(passes.isValid("cookie", pass, LIFETIME_MS.cookie)).toBe(false);
  expect(passes.isValid("cookie", `9${pass}`, 0)).toBe(false);
});

test("a pass holds for one purpose and one token", () => {
  const link = passes.issue("link");
  expect(passes.isValid("link", link)).toBe(true);
  expect(passes.isValid("cookie", link)).toBe(false);
  expect(new Passes("another-token").isValid("link", link)).toBe(false);
});
