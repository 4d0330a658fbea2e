import type { EntityDetail, EntitySummary, Page } from "@hookwell/admin";
import type { Command } from "commander";
import { get } from "./admin-api.ts";
import { type Flags, listCommand, operatorCommand } from "./options.ts";
import { pageTable, print, section, table } from "./print.ts";

const statusText = ({ status, conflict }: EntitySummary) => `${status ?? "-"}${conflict ? " (conflict)" : ""}`;

function describeEntity(entity: EntityDetail): string[] {
  const { timeline, events, handlers } = entity;
  const entries = timeline.map((entry) => [
    entry.changedAt,
    entry.status,
    `#${entry.arrival}`,
    entry.eventId,
    [entry.ordering, entry.tied && "tied", entry.winner && "winner"].filter(Boolean).join(", "),
    entry.state,
    entry.why,
  ]);
  return [
    ...table([
      ["Entity", `${entity.source} ${entity.kind} ${entity.id}`],
      ["Status", statusText(entity)],
      ["Changed at", entity.changedAt],
      ["Subject", entity.subject],
    ]),
    ...section(
      "Handlers",
      table(
        handlers.map((one) => [one.name, one.state ?? "no run", `last committed: ${one.committedStatus ?? "-"}`]),
        "  ",
      ),
    ),
    ...section(
      `Timeline, newest first${timeline.length < events ? ` (${timeline.length} of ${events} events)` : ""}`,
      table([["CHANGED AT", "STATUS", "ARRIVED", "EVENT", "ORDERING", "STATE", "WHY"], ...entries], "  "),
    ),
  ];
}

export function addEntityCommands(program: Command): void {
  const entities = program.command("entities").description("find the things that events describe");

  listCommand(entities, "list [id-or-subject]", "list entities, or find one by its id or a customer's by subject")
    .option("--conflict", "only those in conflict")
    .action(async (search: string | undefined, { json, ...query }: Flags) =>
      print(json, await get<Page<EntitySummary>>("/entities", { ...query, search }), (page) =>
        pageTable(page, "No entity matches.", ["SOURCE", "KIND", "ID", "STATUS", "CHANGED AT", "SUBJECT"], (entity) => [
          entity.source,
          entity.kind,
          entity.id,
          statusText(entity),
          entity.changedAt,
          entity.subject,
        ]),
      ),
    );

  operatorCommand(entities, "show <source> <kind> <id>", "show an entity and its timeline").action(
    async (source: string, kind: string, id: string, { json }: Flags) =>
      print(json, await get<EntityDetail>("/entity", { source, kind, id }), describeEntity),
  );
}
