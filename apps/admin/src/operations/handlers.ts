import type { PipelineFacts } from "@hookwell/checks";
import { duration } from "@hookwell/core";
import * as db from "@hookwell/db";
import { awaitingDispatchNote, defineOperation, table } from "@hookwell/operations";
import { z } from "zod";
import { type HandlerSummary, handlerSummary } from "./schemas/overview.ts";

export async function summarizeHandlers(
  sql: db.Database,
  { handlers, undispatched }: Pick<PipelineFacts, "handlers" | "undispatched">,
): Promise<HandlerSummary[]> {
  const [registered, scheduledCounts] = await Promise.all([
    db.listRegisteredHandlers(sql),
    db.readScheduledCounts(sql),
  ]);
  return handlers.flatMap(({ handler: name, databaseProblem: _, ...counts }) => {
    const found = registered.find((one) => one.handler === name);
    if (!found) return [];
    const awaitingDispatch = undispatched.find(({ source }) => source === counts.source)?.backlog ?? 0;
    const scheduled = scheduledCounts.find(({ handler }) => handler === name)?.scheduled ?? 0;
    const timer = found.timer ? { ...found.timer, statuses: [...found.timer.statuses] } : null;
    return [
      {
        name,
        patterns: [...found.patterns],
        entityKind: found.entityKind,
        timer,
        ...counts,
        scheduled,
        awaitingDispatch,
      },
    ];
  });
}

export async function readHandlers(sql: db.Database): Promise<HandlerSummary[]> {
  const [handlers, undispatched] = await Promise.all([db.readHandlerBacklogs(sql), db.readSourceBacklogs(sql)]);
  return summarizeHandlers(sql, { handlers, undispatched });
}

export const backlogText = ({ backlog, oldestSeconds }: Pick<HandlerSummary, "backlog" | "oldestSeconds">) =>
  backlog > 0 ? `${backlog} (${Math.round(oldestSeconds)}s old)` : "0";

/** What a handler runs for, in a few words. */
export function subscriptionText({ source, patterns, entityKind, timer }: HandlerSummary, separator = ","): string {
  if (!source) return "task";
  if (timer) return `${entityKind} stuck in ${timer.statuses.join(separator)} for ${duration(timer.afterMs / 1000)}`;
  return entityKind ? `latest ${entityKind}` : `every ${patterns.join(separator)}`;
}

export function describeHandlers(handlers: HandlerSummary[]): string[] {
  if (handlers.length === 0) return ["No handler is registered. A worker registers its handlers when it starts."];
  const bySource = new Map(handlers.map(({ source, awaitingDispatch }) => [source, awaitingDispatch]));
  const awaiting = [...bySource.values()].reduce((sum, count) => sum + count, 0);
  return table([
    ["HANDLER", "SOURCE", "ON", "STATE", "WORKERS", "BACKLOG", "DELAYED", "RUNNING", "DEAD", "STRANDED", "SCHEDULED"],
    ...handlers.map((handler) => [
      handler.name,
      handler.source || "-",
      subscriptionText(handler),
      handler.paused ? "paused" : handler.workers === 0 ? "unserved" : "active",
      handler.workers,
      backlogText(handler),
      handler.delayed,
      handler.running,
      handler.dead,
      handler.stranded,
      handler.scheduled,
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
