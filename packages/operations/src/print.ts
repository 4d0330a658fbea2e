// The pieces from which a command makes the lines that it prints.

import { terminalText } from "@hookwell/core";
import type { Change } from "./schemas/changes.ts";
import type { HeaderList, Page } from "./schemas/common.ts";

type Cell = string | number | null | undefined;

const cellText = (cell: Cell) => terminalText(String(cell ?? "-"));

/** A template tag that makes its values safe to print in a terminal. Use it for any text from a sender. */
export const safe = (words: TemplateStringsArray, ...values: Cell[]) =>
  String.raw({ raw: words }, ...values.map(cellText));

/** Formats a sender's multi-line text. Each line is indented, so that it cannot be mistaken for our own output. */
export function block(text: string, indent = "  "): string[] {
  return text.split(/\r?\n/).map((line) => indent + terminalText(line));
}

/** Aligns rows in columns. A column is padded to at most 48 characters. */
export function table(rows: readonly Cell[][], indent = ""): string[] {
  const texts = rows.map((row) => row.map(cellText));
  const widths = texts[0]?.map((_, at) => Math.min(48, Math.max(...texts.map((row) => row[at]?.length ?? 0)))) ?? [];
  return texts.map((row) => (indent + row.map((text, at) => text.padEnd(widths[at] ?? 0)).join("  ")).trimEnd());
}

/** Most installations have nothing to show in these, and then they are left out. */
const OPTIONAL_COLUMNS = ["TENANT", "SCOPE"];

export function pageTable<Item>(page: Page<Item>, none: string, columns: Record<string, (item: Item) => Cell>) {
  const hints = (page.hints ?? []).map(cellText);
  if (page.items.length === 0) return [none, ...hints];
  const head = Object.keys(columns);
  const rows = page.items.map((item) => Object.values(columns).map((cell) => cell(item)));
  const isShown = head.map((name, at) => !OPTIONAL_COLUMNS.includes(name) || rows.some((cells) => cells[at]));
  return [
    ...table([head, ...rows].map((cells) => cells.filter((_, at) => isShown[at]))),
    ...(page.next ? [`There are more: add --cursor ${page.next}`] : []),
    ...hints,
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

export const awaitingDispatchNote = (count: number | undefined) =>
  count
    ? ["", `Events that await dispatch: ${count}. This answer may be incomplete until a worker has caught up.`]
    : [];

export const toSeconds = (time: string) => time.replace(/\.\d+Z$/, "Z");

export const describeSummary = ({ summary, notes }: Pick<Change, "summary" | "notes">) =>
  [summary, ...notes].map((line) => safe`${line}`);
