import type { Change, EntityDetail, EntityPage, EntitySummary } from "@hookwell/admin";
import type { Command } from "commander";
import { get, post } from "./admin-api.ts";
import { followChange } from "./changes.ts";
import { type Flags, listCommand, operatorCommand } from "./options.ts";
import { awaitingDispatchNote, pageTable, print, section, table } from "./print.ts";

const statusText = ({ status, conflict }: EntitySummary) => `${status ?? "-"}${conflict ? " (conflict)" : ""}`;

function describeEntity(entity: EntityDetail): string[] {
  const { timeline, events, handlers, refresh } = entity;
  const entries = timeline.map((entry) => [
    entry.changedAt,
    entry.status,
    `#${entry.arrival}`,
    entry.eventId,
    [entry.ordering, entry.tied && "tied", entry.winner && "winner", entry.origin !== "delivery" && entry.origin]
      .filter(Boolean)
      .join(", "),
    entry.state,
    entry.why,
  ]);
  return [
    ...table([
      ["Entity", `${entity.source} ${entity.kind} ${entity.id}`],
      ...[
        ["Tenant", entity.tenant],
        ["Scope", entity.scope],
      ].filter(([, value]) => value),
      ["Status", statusText(entity)],
      ["Changed at", entity.changedAt],
      ["Subject", entity.subject],
      ...[
        ["Vendor asked", refresh?.checkedAt && `${refresh.checkedAt}  ${refresh.detail}`],
        ["Next refresh", refresh?.nextCheckAt],
      ].filter(([, value]) => value),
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
    ...awaitingDispatchNote(entity.awaitingDispatch),
  ];
}

export function addEntityCommands(program: Command): void {
  const entities = program.command("entities").description("find the things that events describe");

  listCommand(entities, "list [id-or-subject]", "list entities, or find one by its id or a customer's by subject")
    .option("--tenant <id>", "only those of this tenant")
    .option("--conflict", "only those in conflict")
    .option("--status <status>", "only those with this status")
    .option("--older-than <time>", "only those that last changed before this: an age such as 2h, or ISO 8601")
    .action(async (search: string | undefined, { json, ...query }: Flags) =>
      print(json, await get<EntityPage>("/entities", { ...query, search }), (page) =>
        pageTable(
          page,
          "No entity matches.",
          ["SOURCE", "TENANT", "KIND", "SCOPE", "ID", "STATUS", "CHANGED AT", "SUBJECT"],
          (entity) => [
            entity.source,
            entity.tenant,
            entity.kind,
            entity.scope,
            entity.id,
            statusText(entity),
            entity.changedAt,
            entity.subject,
          ],
        ).concat(awaitingDispatchNote(page.awaitingDispatch)),
      ),
    );

  const forEntity = (name: string, description: string) =>
    operatorCommand(entities, `${name} <source> <kind> <id>`, description)
      .option("--tenant <id>", "its tenant, if several have this id")
      .option("--scope <scope>", "its scope, if several have this id");

  forEntity("show", "show an entity and its timeline").action(
    async (source: string, kind: string, id: string, { json, tenant, scope }: Flags) =>
      print(json, await get<EntityDetail>("/entity", { source, kind, id, tenant, scope }), describeEntity),
  );

  forEntity("refresh", "ask the vendor's API about an entity now").action(
    async (source: string, kind: string, id: string, { json, tenant, scope }: Flags) => {
      const change = await post<Change>("/entity/refresh", { source, kind, id, tenant, scope });
      await followChange(change, json);
      if ((await get<Change>(`/changes/${change.id}`)).counts.failed) process.exitCode = 1;
    },
  );
}
