import type { Outcome } from "./crash-test.ts";
import { VIOLATIONS } from "./findings.ts";

const EXAMPLES = 3;

const figure = (value: number) => value.toLocaleString("en-US");
const sum = <Item>(items: readonly Item[], of: (item: Item) => number) =>
  figure(items.reduce((total, item) => total + of(item), 0));
const row = (name: string, ...cells: string[]) =>
  `  ${name.padEnd(32)}${cells.map((cell) => cell.padStart(10)).join("")}`;

/** The totals of one run or of several. */
export function summarize(outcomes: readonly Outcome[]): string {
  const faults = outcomes.flatMap((outcome) => outcome.faults);
  const findings = outcomes.flatMap((outcome) => outcome.findings);
  const replyNames = [...new Set(outcomes.flatMap((outcome) => [...outcome.replies.keys()]))].sort();
  const replies = replyNames.map((name) => `${name}: ${sum(outcomes, (outcome) => outcome.replies.get(name) ?? 0)}`);
  const faultRow = (name: string, counts: typeof faults) =>
    row(
      name,
      sum(counts, (count) => count.struck),
      sum(counts, (count) => count.midWork),
    );
  const found = VIOLATIONS.map((kind) => ({ kind, all: findings.filter((finding) => finding.kind === kind) }));
  return [
    row(
      "events acknowledged",
      sum(outcomes, (outcome) => outcome.acknowledged),
    ),
    row(
      "effects committed",
      sum(outcomes, (outcome) => outcome.effects),
    ),
    `  replies  ${replies.join(", ")}`,
    "",
    row("fault", "struck", "mid-work"),
    ...[...new Set(faults.map((fault) => fault.name))].map((name) =>
      faultRow(
        name,
        faults.filter((fault) => fault.name === name),
      ),
    ),
    faultRow("all faults", faults),
    "",
    `  ${found.map(({ kind, all }) => `${figure(all.length)} ${kind}`).join(", ")}`,
    ...found.flatMap(({ kind, all }) => all.slice(0, EXAMPLES).map(({ detail }) => `    ${kind}: ${detail}`)),
    "",
  ].join("\n");
}
