import { setTimeout as sleep } from "node:timers/promises";
import type { Change, Page, Preview } from "@hookwell/admin";
import { SetupError } from "@hookwell/core";
import type { Command } from "commander";
import { get, post } from "./admin-api.ts";
import { bulkCommand, type Flags, listCommand, withFilters } from "./options.ts";
import { pageTable, print, printError, safe, toSeconds } from "./print.ts";

const describe = ({ summary, notes }: Preview | Change) => [summary, ...notes].map((line) => safe`${line}`);

/** Follows a change to its end. It runs in admin, and goes on if this command is stopped. */
export async function followChange(started: Change, json: boolean | undefined): Promise<void> {
  let change = started;
  for (let polls = 0; change.state === "running"; polls++) {
    if (polls % 8 === 0) printError(`${change.done} of ${change.total}…`);
    await sleep(250);
    change = await get<Change>(`/changes/${change.id}`).catch((error) => {
      throw new SetupError(`${error.message} \`hookwell audit\` then shows how far change ${started.id} got.`);
    });
  }
  print(json, change, () => [...describe(change), `Recorded as change ${change.id} at ${change.endedAt}.`]);
  if (change.state === "interrupted") {
    throw new SetupError(`It was interrupted after ${change.done} of ${change.total}. Run it again to finish.`);
  }
}

/** Counts, or with `--yes` makes the change. */
export async function bulkChange(path: string, request: object, { json, yes }: Pick<Flags, "json" | "yes">) {
  if (yes) return followChange(await post<Change>(path, request), json);
  print(json, await post<Preview>(`${path}/preview`, request), describe);
  (json ? console.error : console.log)("Nothing was changed. Add --yes to go ahead.");
}

export const bulkAction =
  (path: string) =>
  ({ json, yes, ...request }: Flags) =>
    bulkChange(path, request, { json, yes });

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
    .action(bulkAction("/erase"));

  listCommand(program, "audit", "list the changes that operators have made").action(async ({ json, ...query }: Flags) =>
    print(json, await get<Page<Change>>("/changes", query), (page) =>
      pageTable(page, "No change has been made.", ["ID", "STARTED", "STATE", "CHANGE", "ASKED WITH"], (change) => [
        change.id,
        toSeconds(change.startedAt),
        change.state,
        change.summary,
        asFlags(change.request),
      ]),
    ),
  );
}
