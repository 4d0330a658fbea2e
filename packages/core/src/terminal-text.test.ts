import { expect, test } from "vitest";
import { terminalText } from "./terminal-text.ts";

test("escape sequences, line breaks and reordering marks cannot reach a terminal", () => {
  expect(terminalText("a\x1b[2Jb\r\nc\u009b1md\u202ee\u2066f\u2028g\x7f")).toBe("a [2Jb c 1md e f g ");
});

test("any language and emoji are left alone", () => {
  const text = "Zoë שלום 你好 👩‍💻";
  expect(terminalText(text)).toBe(text);
});
