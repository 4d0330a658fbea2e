import { availableParallelism, cpus, totalmem, type } from "node:os";
import { type Result, type Settings, whole } from "./scenario.ts";
import type { Figure } from "./turns.ts";

const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

const COLUMNS: [string, keyof Omit<Figure, "name" | "range">, (value: number, figure: Figure) => string][] = [
  ["A second (range)", "rate", (rate, { range }) => `${whole(rate)} (${range.map(whole).join(" to ")})`],
  ["p50", "p50", (ms) => `${ms.toFixed(2)} ms`],
  ["p90", "p90", (ms) => `${ms.toFixed(2)} ms`],
  ["p99", "p99", (ms) => `${ms.toFixed(2)} ms`],
  ["Peak memory", "megabytes", (megabytes) => `${whole(megabytes)} MB`],
  ["wrk's share of a core", "generatorLoad", (share) => `${whole(share * 100)}%`],
];

export function describeResult({ title, figures }: Result): string {
  if (figures.length === 0) return "";
  const columns = COLUMNS.filter(([, field]) => figures.some((figure) => !Number.isNaN(figure[field])));
  const rows = figures.map((figure) => [
    figure.failed > 0 ? `${figure.name} (${whole(figure.failed)} got no 200)` : figure.name,
    ...columns.map(([, field, format]) => (Number.isNaN(figure[field]) ? "" : format(figure[field], figure))),
  ]);
  return `### ${title}\n\n${table(["", ...columns.map(([head]) => head)], rows)}\n`;
}

export function describeVerdicts(results: Iterable<Result>): string {
  const verdicts = [...results].flatMap((result) => result.verdicts);
  const rows = verdicts.map(({ measure, found, target, met }) => [measure, found, target, met ? "yes" : "**no**"]);
  return `### Targets\n\n${table(["Measure", "Found", "Target", "Met"], rows)}\n`;
}

export function describeSetting({ rounds, seconds, warmUp, shrink, profile }: Settings, servers: string): string {
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${whole(totalmem() / 2 ** 30)} GiB, ${type()}`;
  return [
    `${hardware}, shared by the load generator and every server. Node ${process.versions.node}, ${servers}.`,
    `Medians of ${rounds} turns of ${seconds} s, after ${warmUp} s of warm-up.`,
    ...(shrink > 1 ? [`A trial, with every stated size divided by ${shrink}.`] : []),
    ...(profile ? ["Hookwell ran under the profiler, and the others did not."] : []),
  ].join("\n");
}
