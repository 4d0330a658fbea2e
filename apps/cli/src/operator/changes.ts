import { setTimeout as sleep } from "node:timers/promises";
import type { Change, Page, Preview } from "@hookwell/admin";
import { SetupError } from "@hookwell/core";
import type { Command } from "commander";
import { get, post } from "./admin-api.ts";
import { bulkCommand, type Flags, listCommand, withFilters } from "./options.ts";
import { pageTable, print, printError, safe, toSeconds } from "./print.ts";

const describe = ({ summary, notes }: Change) => [summary, ...notes].map((line) => safe`${line}`);

/** A catch-up may find more than its preview counted, and then its total is unknown. */
const progress = ({ done, total }: Change) => (done > total ? `${done} so far` : `${done} of ${total}`);

/** Follows a change to its end. It runs in admin, and goes on if this command is stopped. */
export async function followChange(started: Change, json: boolean | undefined): Promise<void> {
  let change = started;
  for (let polls = 0; change.state === "running"; polls++) {
    if (polls % 8 === 0) printError(`${progress(change)}…`);
    await sleep(250);
    change = await get<Change>(`/changes/${change.id}`).catch((error) => {
      throw new SetupError(`${error.message} \`hookwell audit\` then shows how far change ${started.id} got.`);
    });
  }
  print(json, change, () => [...describe(change), `Recorded as change ${change.id} at ${change.endedAt}.`]);
  if (change.state === "interrupted") {
    throw new SetupError(`It was interrupted after ${progress(change)}. Run it again to finish.`);
  }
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

/** Counts, or with `--yes` makes the change: the one that `--preview` counted, or else one that is counted now. */
export async function bulkChange(
  path: string,
  request: object,
  flags: Pick<Flags, "json" | "yes"> & { preview?: string },
) {
  const { json, yes, preview } = flags;
  if (yes) return followChange(await post<Change>(path, { ...request, preview }), json);
  if (preview) throw new SetupError("--preview confirms an earlier count. Add --yes, or leave it out to count again.");
  const counted = await post<Preview>(`${path}/preview`, request);
  print(json, counted, describePreview);
  const say = json ? console.error : console.log;
  say("Nothing was changed. Add --yes to go ahead.");
  if (counted.count > 0) say(`To change only what was counted here, also add --preview ${counted.id} within an hour.`);
}

export const bulkAction =
  (path: string) =>
  ({ json, yes, preview, ...request }: Flags) =>
    bulkChange(path, request, { json, yes, preview });

const asFlags = (request: Change["request"]) =>
  Object.entries(request)
    .filter(([name]) => name !== "handler")
    .map(([name, value]) => `${name}=${value}`)
    .join(" ");

export function addChangeCommands(program: Command): void {
  const forHandler = (name: string, description: string) =>
    withFilters(bulkCommand(program, name, description).requiredOption("--handler <name>", "the handler"));

  forHandler("replay", "run a handler again where its run is dead, cancelled or missing")
    .option("--include-done", "run the finished ones again too")
    .action(bulkAction("/replay"));

  forHandler("cancel", "cancel a handler's pending and dead runs").action(bulkAction("/cancel"));

  bulkCommand(program, "erase", "erase one person's data, keeping the keys that stop it from coming back")
    .requiredOption("--subject <subject>", "whose data, as the source's subject option names them")
    .option("--tenant <id>", "only under this tenant")
    .option("--all-tenants", "under every tenant")
    .action(bulkAction("/erase"));

  bulkCommand(program, "catch-up", "fetch the events that never arrived from the vendor's list")
    .requiredOption("--source <name>", "the source")
    .requiredOption("--since <time>", "a UTC time, or an age such as 6h")
    .option("--tenant <id>", "the tenant whose events to list")
    .action(bulkAction("/catch-up"));

  bulkCommand(program, "reindex", "read a source's kept events again with today's preset, entity and subject")
    .requiredOption("--source <name>", "the source")
    .action(bulkAction("/reindex"));

  listCommand(program, "audit", "list the changes that operators have made").action(async ({ json, ...query }: Flags) =>
    print(json, await get<Page<Change>>("/changes", query), (page) =>
      pageTable(
        page,
        "No change has been made.",
        ["ID", "STARTED", "STATE", "CHANGE", "ASKED WITH", "WHO"],
        (change) => [
          change.id,
          toSeconds(change.startedAt),
          change.state,
          change.summary,
          asFlags(change.request),
          change.actor ?? "",
        ],
      ),
    ),
  );
}
