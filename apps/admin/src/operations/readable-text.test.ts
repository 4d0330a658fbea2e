import { expect, test } from "vitest";
import { decodeForm } from "./readable-text.ts";

test("a form's fields keep their order, whatever their names and escapes", () => {
  const form = Buffer.from("?b=J%F6rg+%2B&&2=a=b&1&?b=%zz%25%C3%A9\xe9", "latin1");
  expect(decodeForm(form, {})).toEqual([
    ["?b", "Jörg +"],
    ["2", "a=b"],
    ["1", ""],
    ["?b", "%zz%éé"],
  ]);
});
