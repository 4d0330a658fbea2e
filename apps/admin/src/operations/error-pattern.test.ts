import { expect, test } from "vitest";
import { patternOf } from "./error-pattern.ts";

const groups = (errors) => new Set(errors.map(patternOf)).size;
const numbers = Array.from({ length: 1200 }, (_, n) => n);

test.for([
  (n) => `ledger refused ${n}`,
  (n) => `order #${n} is unknown (line ${n}).`,
  (n) => `no user u_${n} for ${n}@example.com`,
  (n) => `Order returned ${n} items`,
  (n) =>
    `No such customer: cus_NffrFeUfNV${String(n)
      .padStart(4, "0")
      .replace(/\d/g, (digit) => "aBcDeFgHiJ"[digit])}`,
  (n) => `HTTP 502 for order ${n}`,
])("errors that differ only in an id are one group: %#", (errorOf) => {
  expect(groups(numbers.map(errorOf))).toBe(1);
});

test.for([
  "HTTP %",
  "The endpoint answered %.",
  "Request failed with status code %",
  "ledger returned %: no",
  "Response code %",
  "Request failed (%)",
])("statuses are groups of their own in `%s`", (text) => {
  expect(groups(["401", "503"].map((status) => text.replace("%", status)))).toBe(2);
});

test("two columns are two groups", () => {
  expect(groups([1, 2].map((n) => `column "address_line${n}" does not exist`))).toBe(2);
});
