import fc from "fast-check";
import { expect, test } from "vitest";
import { formatInstant, parseInstant } from "./instant.ts";
import { parseTimestamp } from "./signature/timestamp.ts";

test.each([
  "2026-03-01T10:30:00Z",
  "2026-03-01t10:30:00.000z",
  "2026-03-01T12:30+02:00",
  "2026-03-01T05:00:00-0530",
  "2026-03-01 11:30:00+01",
  "2026-03-01 10:30:00",
  "2026-03-01 10:30:00 UTC",
  " 2026-03-01T10:30:00,000000000000Z\r\n",
  "Sun, 01 Mar 2026 10:30:00 +0000",
  "1 MAR 2026 10:30:00 GMT",
  1772361000,
  "1772361000",
  1772361000000,
  1772361000000000,
  "1772361000000000000",
  new Date(1772361000000),
])("%j is 10:30 UTC", (spelling) => {
  expect(parseInstant(spelling)).toBe(1772361000_000_000_000n);
});

test.each([
  "soon",
  "",
  "2026-02-30T10:00:00Z",
  "2026-13-01",
  "2026-03-01T24:30:00Z",
  "01/02/2026",
  "1e9",
  -5,
  null,
  {},
])("%j is no time", (value) => expect(parseInstant(value)).toBeUndefined());

test("fractions keep every digit", () => {
  expect(parseInstant("2026-03-01T10:30:00.123456789Z")).toBe(1772361000_123_456_789n);
  expect(parseInstant("1772361000.000200")).toBe(1772361000_000_200_000n);
  expect(formatInstant(1772361000_123_900_000n)).toBe("2026-03-01T10:30:00.123900Z");
  expect(formatInstant(1772361000_000_000_000n)).toBe("2026-03-01T10:30:00.000Z");
});

test("every instant that Postgres can hold reads back as it was written, and agrees with Date", () => {
  const roundTrips = fc.property(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), (ns) => {
    const text = formatInstant(ns);
    expect(parseInstant(text)).toBe(ns);
    expect(ns - BigInt(Date.parse(text)) * 1_000_000n).toSatisfy((rest) => rest >= 0n && rest < 1_000_000n);
  });
  fc.assert(roundTrips, { seed: 3, numRuns: 2000 });
});

test("no input makes a time parser throw or give NaN", () => {
  const pieces = fc.constantFrom(
    ..."0123456789-:.,+TZe ",
    "2026-03-01",
    "T10:30",
    "Mar",
    "GMT",
    "99999999999999999999",
  );
  const nearMisses = fc.array(pieces, { maxLength: 12 }).map((list) => list.join(""));
  const neverThrows = fc.property(fc.oneof(nearMisses, fc.string({ unit: "binary" }), fc.anything()), (value) => {
    expect(["bigint", "undefined"]).toContain(typeof parseInstant(value));
    if (typeof value !== "string") return;
    for (const format of ["seconds", "milliseconds", "iso"]) expect(parseTimestamp(value, format)).not.toBeNaN();
  });
  fc.assert(neverThrows, { seed: 4, numRuns: 5000 });
});
