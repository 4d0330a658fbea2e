import type { Outcome } from "./crash-test.ts";
import { VIOLATIONS } from "./findings.ts";
import type { Resumption } from "./resumption.ts";

const EXAMPLES = 3;

const figure = (value: number) => value.toLocaleString("en-US");
const sum = <Item>(items: readonly Item[], of: (item: Item) => number) =>
  figure(items.reduce((total, item) => total + of(item), 0));
const row = (name: string, ...cells: string[]) =>
  `  ${name.padEnd(44)}${cells.map((cell) => cell.padStart(10)).join("")}`;

function longest(resumptions: Resumption[]): string[] {
  const [last] = [...resumptions].sort((left, right) => right.ms - left.ms);
  return last ? [`${(last.ms / 1000).toFixed(1)} s`, `  ${last.slowest}`.padEnd(11)] : [];
}

/** The totals of one run or of several. */
export function summarize(outcomes: readonly Outcome[]): string {
  const faults = outcomes.flatMap((outcome) => outcome.faults);
  const findings = outcomes.flatMap((outcome) => outcome.findings);
  const total = (name: string, of: (outcome: Outcome) => number) => row(name, sum(outcomes, of));
  const rotationRows = [
    total("events that had the old key", ({ rotation }) => rotation?.before ?? 0),
    total("of those, re-encrypted mid-faults", ({ rotation }) => rotation?.reencryptedUnderFaults ?? 0),
  ];
  const replyNames = [...new Set(outcomes.flatMap((outcome) => [...outcome.replies.keys()]))].sort();
  const replies = replyNames.map((name) => `${name}: ${sum(outcomes, (outcome) => outcome.replies.get(name) ?? 0)}`);
  const faultRow = (name: string, counts: typeof faults) =>
    row(
      name,
      sum(counts, (count) => count.struck),
      sum(counts, (count) => count.midWork),
      ...longest(counts.flatMap((count) => count.resumptions)),
    );
  const found = VIOLATIONS.map((kind) => ({ kind, all: findings.filter((finding) => finding.kind === kind) }));
  return [
    total("events acknowledged", (outcome) => outcome.acknowledged),
    total("events sent under two tenants", (outcome) => outcome.tenantEvents),
    total("events of sources that deploys change", (outcome) => outcome.deploys.events),
    total("reindexes that corrected them", (outcome) => outcome.deploys.reindexes),
    total("events sent at most once", (outcome) => outcome.listing.listed),
    total("of those, recovered by catch-up", (outcome) => outcome.listing.recovered),
    ...[...(outcomes[0]?.effects.keys() ?? [])].map((database) =>
      total(`effects in ${database}`, (outcome) => outcome.effects.get(database) ?? 0),
    ),
    total("mails sent by tasks", (outcome) => outcome.mails.sent),
    total("of those, with a key", (outcome) => outcome.mails.keyed),
    total("of those, delayed", (outcome) => outcome.mails.delayed),
    total("of those, enqueued by a retry", (outcome) => outcome.mails.afterRetry),
    total("mail requests that were repeats", (outcome) => outcome.mails.repeats),
    total("reminders of stuck entities", (outcome) => outcome.stays.reminded),
    total("of those, before the entity's last event", (outcome) => outcome.stays.midHistory),
    total("stays that ended before their timer", (outcome) => outcome.stays.endedInTime),
    total("seconds", (outcome) => outcome.seconds),
    ...(outcomes.some(({ rotation }) => rotation) ? rotationRows : []),
    `  replies  ${replies.join(", ")}`,
    "",
    row("fault", "struck", "mid-work", "resumed", "  last part"),
    ...[...new Set(faults.map((fault) => fault.name))].map((name) =>
      faultRow(
        name,
        faults.filter((fault) => fault.name === name),
      ),
    ),
    faultRow("all faults", faults),
    row("after overlapping faults", "", "", ...longest(outcomes.flatMap((outcome) => outcome.afterOverlap))),
    `  "resumed" is the longest time from the end of a fault until every process and the queue were working.`,
    "",
    `  ${found.map(({ kind, all }) => `${figure(all.length)} ${kind}`).join(", ")}`,
    ...found.flatMap(({ kind, all }) => all.slice(0, EXAMPLES).map(({ detail }) => `    ${kind}: ${detail}`)),
    "",
  ].join("\n");
}
