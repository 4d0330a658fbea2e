import type { HeaderList, Page } from "@hookwell/admin";
import { terminalText } from "@hookwell/core";

type Cell = string | number | null | undefined;

const cellText = (cell: Cell) => terminalText(String(cell ?? "-"));

/** A template whose values may be a sender's. */
export const safe = (words: TemplateStringsArray, ...values: Cell[]) =>
  String.raw({ raw: words }, ...values.map(cellText));

export const printError = (line: string) => console.error("%s", line);

/** A sender's text of many lines. It is indented, so that none can pass for a line of ours. */
export function block(text: string, indent = "  "): string[] {
  return text.split(/\r?\n/).map((line) => indent + terminalText(line));
}

/** A long cell, and the last, are not padded for. */
export function table(rows: readonly Cell[][], indent = ""): string[] {
  const texts = rows.map((row) => row.map(cellText));
  const widths = texts[0]?.map((_, at) => Math.min(48, Math.max(...texts.map((row) => row[at]?.length ?? 0)))) ?? [];
  return texts.map((row) => (indent + row.map((text, at) => text.padEnd(widths[at] ?? 0)).join("  ")).trimEnd());
}

export function pageTable<Item>(page: Page<Item>, none: string, head: string[], row: (item: Item) => Cell[]): string[] {
  if (page.items.length === 0) return [none];
  return [
    ...table([head, ...page.items.map(row)]),
    ...(page.next ? [`There are more: add --cursor ${page.next}`] : []),
  ];
}

export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ["", title, ...lines] : [];
}

export const headerSection = (headers: HeaderList) =>
  section(
    "Headers",
    table(
      headers.map(({ name, value }) => [name, value ?? "(withheld)"]),
      "  ",
    ),
  );

export const toSeconds = (time: string) => time.replace(/\.\d+Z$/, "Z");

// JSON.stringify leaves these as they are, and a terminal would act on them.
const UNESCAPED_CONTROLS = /[\x7f-\x9f\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Prints an answer: as JSON, or as the lines that `describe` makes of it. */
export function print<Answer>(json: boolean | undefined, answer: Answer, describe: (answer: Answer) => string[]): void {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const text = json
    ? JSON.stringify(answer, null, 2).replace(UNESCAPED_CONTROLS, escaped)
    : describe(answer).join("\n");
  console.log("%s", text);
}
