import type { DeadGroups, Overview } from "@hookwell/admin";
import type { Command } from "commander";
import { get } from "./admin-api.ts";
import { describeFindings } from "./doctor.ts";
import { backlogText, describeHandlers } from "./handlers.ts";
import { type Flags, operatorCommand } from "./options.ts";
import { print, section, table, toSeconds } from "./print.ts";

function describeDeadRuns({ groups, omitted }: DeadGroups, nextCommand: string): string[] {
  const rows = groups.map(({ id, handler, count, exact, eventId, error }) => [
    handler,
    exact ? count : `${count}+`,
    `group ${id}`,
    `as in event ${eventId}`,
    error,
  ]);
  return [
    ...table(rows, "  "),
    ...(omitted > 0 ? [`  Older or rarer dead runs left out: ${omitted}. See \`${nextCommand}\`.`] : []),
  ];
}

function describeCatchUp({ name, catchUp }: Overview["sources"][number]): string[][] {
  if (!catchUp) return [];
  const { everyMs, lastPassAt, lastListed, lastRecovered, failures } = catchUp;
  if (everyMs === null) return [[name, "on request only"]];
  const pass = lastPassAt ? `last pass ${toSeconds(lastPassAt)}` : "no complete pass yet";
  return [[name, pass, `${lastRecovered} of ${lastListed} recovered`, `${failures} failures since`]];
}

function describeOverview(overview: Overview): string[] {
  const { range, attention, sources, handlers, deadGroups, omittedDeadRuns, conflicts } = overview;
  const isUnused = overview.empty && overview.keptRejections === 0;
  const deliveries = sources.map(({ name, totals, ...source }) => [
    name,
    totals.accepted,
    totals.duplicate,
    totals.rejected,
    backlogText(source),
  ]);
  const secrets = sources.flatMap(({ name, secrets }) =>
    secrets.map(({ label, matchedAt }) => [name, label, matchedAt ? toSeconds(matchedAt) : "never"]),
  );
  return [
    ...(attention.length > 0 ? ["Needs attention", ...describeFindings(attention), ""] : []),
    ...table([["SOURCE", `ACCEPTED (${range})`, "DUPLICATE", "REJECTED", "BACKLOG"], ...deliveries]),
    "",
    ...describeHandlers(handlers),
    ...section(
      "Dead runs by error",
      describeDeadRuns({ groups: deadGroups, omitted: omittedDeadRuns }, "hookwell dead-runs"),
    ),
    ...section("Catch-up", table(sources.flatMap(describeCatchUp), "  ")),
    ...section("Secrets last matched", table(secrets, "  ")),
    ...(conflicts > 0 ? ["", `Entities in conflict: ${conflicts}. See \`hookwell entities list --conflict\`.`] : []),
    ...(isUnused ? ["", `No event is stored yet. \`hookwell send ${sources[0]?.name}\` sends one.`] : []),
  ];
}

export function addOverviewCommand(program: Command): void {
  operatorCommand(program, "overview", "show deliveries, backlogs, dead runs and when each secret last matched")
    .option("--range <range>", "1h, 24h, 7d or 30d (default: 24h)")
    .action(async ({ json, ...query }: Flags) =>
      print(json, await get<Overview>("/overview", query), describeOverview),
    );

  operatorCommand(program, "dead-runs", "group dead runs by their error")
    .option("--handler <name>", "only those of this handler")
    .action(async ({ json, ...query }: Flags) =>
      print(json, await get<DeadGroups>("/dead-runs", query), (dead) =>
        dead.groups.length > 0 ? describeDeadRuns(dead, "hookwell events list --dead-in '*'") : ["No run is dead."],
      ),
    );
}
