import { expect, test } from "vitest";
import { formsOf } from "./tenant-forms.ts";

test.each(["07", "7.0", "7e0", "70e-1", "0x7", "0X7zz", "0o7", "0_7", "7abc", "7.", "0.7e1x"])(
  "%s may be read as 7",
  (id) => expect(formsOf(id)).toContain("7"),
);

test("long numbers keep their digits, and only a UUID loses its dashes", () => {
  expect(formsOf("09007199254740993")).toEqual(["09007199254740993", "9007199254740993"]);
  expect(formsOf("A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11")).toEqual(["a0eebc999c0b4ef8bb6d6bb9bd380a11"]);
  expect(["My-Shop.", "_", "Infinity"].map(formsOf)).toEqual([["my-shop"], ["_"], ["infinity"]]);
});
