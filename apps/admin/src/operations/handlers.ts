import { checkHandler, checkOptionsOf, type HandlerFacts, readHandlerFacts } from "@hookwell/checks";
import { type Config, duration, matchesType } from "@hookwell/core";
import * as db from "@hookwell/db";
import { defineOperation, section, table } from "@hookwell/operations";
import { z } from "zod";
import { countUndispatchedTypes, type TypeCount } from "../queries/read-overview.ts";
import { type HandlerSummary, handlerSummary } from "./schemas/overview.ts";

interface Facts {
  handlers: readonly (HandlerFacts & { scheduled?: number })[];
  undispatched: readonly Pick<db.SourceBacklog, "source" | "backlog">[];
  /** Set if these counts are only this tenant's. */
  tenant?: string;
}

type Reader = { sql: db.Database; config?: Config };

/** An event whose type was not counted, or whose entity's kind decides, may turn out not to be the handler's. */
function countAwaiting(
  { source, patterns, entityKind }: db.RegisteredHandler,
  { undispatched }: Facts,
  types: readonly TypeCount[],
) {
  const total = undispatched.find((one) => one.source === source)?.backlog ?? 0;
  const counted = entityKind ? [] : types.filter((one) => one.source === source);
  const sum = (rows: typeof types) => rows.reduce((all, { count }) => all + count, 0);
  const unknown = Math.max(total - sum(counted), 0);
  const matching = sum(counted.filter(({ type }) => matchesType(patterns, type)));
  return { awaitingDispatch: matching + unknown, mayAwaitFewer: unknown > 0 && !patterns.includes("*") };
}

export async function summarizeHandlers({ sql, config }: Reader, facts: Facts): Promise<HandlerSummary[]> {
  const [registered, scheduledCounts, types] = await Promise.all([
    db.listRegisteredHandlers(sql),
    facts.tenant ? [] : db.readScheduledCounts(sql),
    facts.undispatched.length > 0 ? countUndispatchedTypes(sql, facts.tenant) : [],
  ]);
  return facts.handlers.flatMap((one) => {
    const { handler: name, databaseProblem: _problem, failing: _failing, tenant: _tenant, ...counts } = one;
    const found = registered.find(({ handler }) => handler === name);
    if (!found) return [];
    const findings = checkHandler(one, { working: one.workers, lastDrainSeconds: null }, checkOptionsOf(config));
    return {
      name,
      patterns: [...found.patterns],
      entityKind: found.entityKind,
      timer: found.timer ? { ...found.timer, statuses: [...found.timer.statuses] } : null,
      ...counts,
      scheduled: one.scheduled ?? scheduledCounts.find(({ handler }) => handler === name)?.scheduled ?? 0,
      ...countAwaiting(found, facts, types),
      trouble: findings.filter(({ level }) => level !== "ok").map(({ code }) => code),
    };
  });
}

async function readHandlers(reader: Reader): Promise<HandlerSummary[]> {
  const [handlers, undispatched] = await Promise.all([
    readHandlerFacts(reader.sql, checkOptionsOf(reader.config)),
    db.readSourceBacklogs(reader.sql),
  ]);
  return summarizeHandlers(reader, { handlers, undispatched });
}

/** By the code of a finding, most urgent first. Dead runs have a column of their own. */
const STATES = {
  handler_failing: "failing",
  handler_paused: "paused",
  handler_unserved: "unserved",
  database_unusable: "no database",
  runs_stranded: "stranded runs",
  handler_backlog: "behind",
  handler_retrying: "retrying",
};

/** A handler is `active` only if the checks found nothing that holds its runs up. */
export function statesOf({ trouble }: HandlerSummary): string[] {
  const states = Object.entries(STATES).flatMap(([code, state]) => (trouble.includes(code) ? state : []));
  return states.length > 0 ? states : ["active"];
}

export const awaitingText = ({ awaitingDispatch, mayAwaitFewer }: HandlerSummary) =>
  `${mayAwaitFewer ? "up to " : ""}${awaitingDispatch.toLocaleString("en-US")}`;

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
  const awaiting = handlers
    .filter(({ awaitingDispatch }) => awaitingDispatch > 0)
    .map((one) => [one.name, awaitingText(one)]);
  return table([
    ["HANDLER", "SOURCE", "ON", "STATE", "WORKERS", "BACKLOG", "DELAYED", "RUNNING", "DEAD", "STRANDED", "SCHEDULED"],
    ...handlers.map((handler) => [
      handler.name,
      handler.source || "-",
      subscriptionText(handler),
      statesOf(handler).join(", "),
      handler.workers,
      backlogText(handler),
      handler.delayed,
      handler.running,
      handler.dead,
      handler.stranded,
      handler.scheduled,
    ]),
  ]).concat(section("Events that await dispatch, and so have no run yet", table(awaiting, "  ")));
}

export const listHandlers = defineOperation({
  role: "viewer",
  route: "GET /handlers",
  summary: "List handlers",
  input: z.object({}),
  output: z.array(handlerSummary),
  command: { usage: "handlers list", description: "list handlers with their backlogs", print: describeHandlers },
  run: (parts) => readHandlers(parts),
});
