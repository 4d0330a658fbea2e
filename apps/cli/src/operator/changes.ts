import { setTimeout as sleep } from "node:timers/promises";
import { SetupError } from "@hookwell/core";
import type { AnyChange, Change, Preview, Values } from "@hookwell/operations";
import { print, printError } from "../print.ts";
import { call } from "./admin-api.ts";
import { DEFINITIONS, describeSummary, safe } from "./definitions.ts";

export interface CommonFlags {
  json?: boolean;
  yes?: boolean;
  preview?: string;
}

export const getChange = (id: string) => call(DEFINITIONS.getChange, { id });

/** A catch-up may find more than its preview counted, and then its total is unknown. */
const progress = ({ done, total }: Change) => (done > total ? `${done} so far` : `${done} of ${total}`);

/** Follows a change to its end. It runs in admin, and goes on if this command is stopped. */
export async function followChange(started: Change, json: boolean | undefined): Promise<Change> {
  let change = started;
  for (let polls = 0; change.state === "running"; polls++) {
    if (polls % 8 === 0) printError([`${progress(change)}…`, ...change.notes.map((note) => safe`${note}`)].join(" "));
    await sleep(250);
    change = await getChange(change.id).catch((error) => {
      throw new SetupError(`${error.message} \`hookwell audit\` then shows how far change ${started.id} got.`);
    });
  }
  print(json, change, () => [...describeSummary(change), `Recorded as change ${change.id} at ${change.endedAt}.`]);
  if (change.state === "interrupted") {
    throw new SetupError(`It was interrupted after ${progress(change)}. Run it again to finish.`);
  }
  if (change.state === "failed") throw new SetupError(safe`Change ${change.id} failed. ${change.notes[0] ?? ""}`);
  return change;
}

function describePreview({ summary, notes, breakdown, examples }: Preview): string[] {
  const groups = [...new Set(breakdown.map(({ by }) => by))].map((by) => {
    const counts = breakdown.filter((group) => group.by === by).map(({ name, count }) => `${count} ${name}`);
    return safe`  By ${by}: ${counts.join(", ")}`;
  });
  const lines = examples.map(({ eventId, rejectionId, text }) => {
    const name = eventId ? `event ${eventId}, ` : rejectionId ? `rejection ${rejectionId}, ` : "";
    return safe`  For example: ${name}${text}`;
  });
  return [safe`${summary}`, ...groups, ...lines, ...notes.map((note) => safe`${note}`)];
}

/** With `--json`, standard output holds nothing else. */
const remark = (json: boolean | undefined, line: string) => (json ? console.error : console.log)(line);

export function printCount<Count>(json: boolean | undefined, count: Count, describe: (count: Count) => string[]): void {
  print(json, count, describe);
  remark(json, "Nothing was changed. Add --yes to go ahead.");
}

/** Counts, or with `--yes` makes the change: the one that `--preview` counted, or else one that is counted now. */
export async function makeChange({ steps }: AnyChange, values: Values, { json, yes, preview }: CommonFlags) {
  if (yes || !steps.preview.route) return followChange(await call(steps.start, { ...values, preview } as never), json);
  if (preview) throw new SetupError("--preview confirms an earlier count. Add --yes, or leave it out to count again.");
  const counted = await call(steps.preview, values as never);
  printCount(json, counted, describePreview);
  if (counted.count === 0) return undefined;
  remark(json, `To change only what was counted here, also add --preview ${counted.id} within an hour.`);
}
