import type { PipelineFacts } from "@hookwell/checks";
import * as db from "@hookwell/db";
import { awaitingDispatchNote, defineOperation, table } from "@hookwell/operations";
import { z } from "zod";
import { type HandlerSummary, handlerSummary } from "./schemas/overview.ts";

export function summarizeHandlers(
  registered: readonly db.RegisteredHandler[],
  { handlers, undispatched }: Pick<PipelineFacts, "handlers" | "undispatched">,
): HandlerSummary[] {
  return handlers.flatMap(({ handler: name, databaseProblem: _, ...counts }) => {
    const found = registered.find((one) => one.handler === name);
    if (!found) return [];
    const awaitingDispatch = undispatched.find(({ source }) => source === counts.source)?.backlog ?? 0;
    return [{ name, patterns: [...found.patterns], entityKind: found.entityKind, ...counts, awaitingDispatch }];
  });
}

export async function readHandlers(sql: db.Database): Promise<HandlerSummary[]> {
  const [registered, handlers, undispatched] = await Promise.all([
    db.listRegisteredHandlers(sql),
    db.readHandlerBacklogs(sql),
    db.readSourceBacklogs(sql),
  ]);
  return summarizeHandlers(registered, { handlers, undispatched });
}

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

export const listHandlers = defineOperation({
  role: "viewer",
  route: "GET /handlers",
  summary: "List handlers",
  input: z.object({}),
  output: z.array(handlerSummary),
  command: { usage: "handlers list", description: "list handlers with their backlogs", print: describeHandlers },
  run: ({ sql }) => readHandlers(sql),
});
