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
  const rotations = outcomes.flatMap((outcome) => outcome.rotation ?? []);
  const rotationRows = [
    row(
      "events that had the old key",
      sum(rotations, (counts) => counts.before),
    ),
    row(
      "of those, re-encrypted mid-faults",
      sum(rotations, (counts) => counts.reencryptedUnderFaults),
    ),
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
    row(
      "events acknowledged",
      sum(outcomes, (outcome) => outcome.acknowledged),
    ),
    row(
      "events sent under two tenants",
      sum(outcomes, (outcome) => outcome.tenantEvents),
    ),
    row(
      "events of sources that deploys change",
      sum(outcomes, (outcome) => outcome.deploys.events),
    ),
    row(
      "reindexes that corrected them",
      sum(outcomes, (outcome) => outcome.deploys.reindexes),
    ),
    row(
      "events sent at most once",
      sum(outcomes, (outcome) => outcome.listing.listed),
    ),
    row(
      "of those, recovered by catch-up",
      sum(outcomes, (outcome) => outcome.listing.recovered),
    ),
    ...[...(outcomes[0]?.effects.keys() ?? [])].map((database) =>
      row(
        `effects in ${database}`,
        sum(outcomes, (outcome) => outcome.effects.get(database) ?? 0),
      ),
    ),
    row(
      "mails sent by tasks",
      sum(outcomes, (outcome) => outcome.mails.sent),
    ),
    row(
      "of those, with a key",
      sum(outcomes, (outcome) => outcome.mails.keyed),
    ),
    row(
      "of those, delayed",
      sum(outcomes, (outcome) => outcome.mails.delayed),
    ),
    row(
      "of those, enqueued by a retry",
      sum(outcomes, (outcome) => outcome.mails.afterRetry),
    ),
    row(
      "mail requests that were repeats",
      sum(outcomes, (outcome) => outcome.mails.repeats),
    ),
    row(
      "reminders of stuck entities",
      sum(outcomes, (outcome) => outcome.stays.reminded),
    ),
    row(
      "of those, before the entity's last event",
      sum(outcomes, (outcome) => outcome.stays.midHistory),
    ),
    row(
      "stays that ended before their timer",
      sum(outcomes, (outcome) => outcome.stays.endedInTime),
    ),
    row(
      "seconds",
      sum(outcomes, (outcome) => outcome.seconds),
    ),
    ...(rotations.length > 0 ? rotationRows : []),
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
