import type { Overview } from "@hookwell/admin";
import type { Command } from "commander";
import { get } from "./admin-api.ts";
import { backlogText, describeHandlers } from "./handlers.ts";
import { type Flags, operatorCommand } from "./options.ts";
import { print, section, table, toSeconds } from "./print.ts";

function describeOverview({ range, sources, handlers, deadGroups, conflicts, empty }: Overview): string[] {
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
  const dead = deadGroups.map(({ handler, count, eventId, error }) => [
    handler,
    count,
    `as in event ${eventId}`,
    error,
  ]);
  return [
    ...table([["SOURCE", `ACCEPTED (${range})`, "DUPLICATE", "REJECTED", "BACKLOG"], ...deliveries]),
    "",
    ...describeHandlers(handlers),
    ...section("Dead runs by error", table(dead, "  ")),
    ...section("Secrets last matched", table(secrets, "  ")),
    ...(conflicts > 0 ? ["", `Entities in conflict: ${conflicts}. See \`hookwell entities list --conflict\`.`] : []),
    ...(empty ? ["", `No event is stored yet. \`hookwell send ${sources[0]?.name}\` sends one.`] : []),
  ];
}

export function addOverviewCommand(program: Command): void {
  operatorCommand(program, "overview", "show deliveries, backlogs, dead runs and when each secret last matched")
    .option("--range <range>", "1h, 24h, 7d or 30d (default: 24h)")
    .action(async ({ json, ...query }: Flags) =>
      print(json, await get<Overview>("/overview", query), describeOverview),
    );
}
