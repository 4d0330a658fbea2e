import type { Change, HandlerSummary } from "@hookwell/admin";
import type { Command } from "commander";
import { get, post } from "./admin-api.ts";
import { bulkChange, followChange } from "./changes.ts";
import { bulkCommand, type Flags, operatorCommand } from "./options.ts";
import { awaitingDispatchNote, print, table } from "./print.ts";

export const backlogText = ({ backlog, oldestSeconds }: Pick<HandlerSummary, "backlog" | "oldestSeconds">) =>
  backlog > 0 ? `${backlog} (${Math.round(oldestSeconds)}s old)` : "0";

export function describeHandlers(handlers: HandlerSummary[]): string[] {
  if (handlers.length === 0) return ["No handler is registered. A worker registers its handlers when it starts."];
  const bySource = new Map(handlers.map(({ source, awaitingDispatch }) => [source, awaitingDispatch]));
  const awaiting = [...bySource.values()].reduce((sum, count) => sum + count, 0);
  return table([
    ["HANDLER", "SOURCE", "ON", "STATE", "WORKERS", "BACKLOG", "DELAYED", "RUNNING", "DEAD", "STRANDED"],
    ...handlers.map((handler) => [
      handler.name,
      handler.source,
      handler.entityKind ? `latest ${handler.entityKind}` : `every ${handler.patterns.join(",")}`,
      handler.paused ? "paused" : handler.workers === 0 ? "unserved" : "active",
      handler.workers,
      backlogText(handler),
      handler.delayed,
      handler.running,
      handler.dead,
      handler.stranded,
    ]),
  ]).concat(awaitingDispatchNote(awaiting));
}

export function addHandlerCommands(program: Command): void {
  const handlers = program.command("handlers").description("list, pause, resume and retire handlers");

  operatorCommand(handlers, "list", "list handlers with their backlogs").action(async ({ json }: Flags) =>
    print(json, await get<HandlerSummary[]>("/handlers"), describeHandlers),
  );

  const switches = { pause: "start no more of a handler's runs; they wait", resume: "let a paused handler run again" };
  for (const [name, description] of Object.entries(switches)) {
    operatorCommand(handlers, `${name} <handler>`, description).action(async (handler: string, { json }: Flags) =>
      followChange(await post<Change>(`/handlers/${name}`, { handler }), json),
    );
  }

  bulkCommand(handlers, "retire <handler>", "forget a handler that has left the config, and cancel its runs").action(
    (handler: string, flags: Flags) => bulkChange("/handlers/retire", { handler }, flags),
  );
}
