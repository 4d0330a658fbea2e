// Groups dead runs by their error. Errors may be encrypted, so they are read and grouped here and not in SQL. That
// limits how many can be grouped, and every answer says how many it left out.

import type { EventId } from "@hookwell/core";
import * as db from "@hookwell/db";
import { defineOperation, filterHints, hints, name, OperationError, safe, table } from "@hookwell/operations";
import { z } from "zod";
import { hideDeadErrors } from "../access/hide.ts";
import { type DeadRun, readDeadRuns } from "../queries/read-dead-runs.ts";
import { type DeadGroup, type DeadGroups, deadGroups } from "./schemas/overview.ts";

interface Limits {
  runsPerHandler: number;
  groups: number;
}

/** The overview is read every few seconds. */
export const OVERVIEW_LIMITS: Limits = { runsPerHandler: 2000, groups: 20 };
const LIST_LIMITS: Limits = { runsPerHandler: 50_000, groups: 200 };
const BATCH = 1000;

const firstLine = (text: string) => text.slice(0, 200).split("\n", 1)[0];

/** The message's first line, and that of its cause. */
function headline(error: string): string {
  const [message = "", cause] = error.split("\nCaused by: ", 2);
  return cause ? `${firstLine(message)}: ${firstLine(cause)}` : `${firstLine(message)}`;
}

// A short number is more often a status, such as 502, than an id.
const withoutIds = (error: string) =>
  error.replace(/[\w@.:-]+/g, (word) => (/[\d@]/.test(word) && !/^\d{3}\W?$/.test(word) ? "#" : word));

/** Yields a handler's newest dead runs. Runs that belong together have the same `pattern`. */
async function* readNewest(sql: db.Database, keyring: db.Keyring, handler: string, most: number) {
  let after: DeadRun | undefined;
  for (let read = 0; read < most; read += BATCH) {
    const runs = await readDeadRuns(sql, keyring, handler, { after, limit: BATCH });
    for (const run of runs) {
      const error = run.error && headline(run.error);
      yield { ...run, error, pattern: withoutIds(error ?? "") };
    }
    if (runs.length < BATCH) return;
    after = runs.at(-1);
  }
}

async function groupHandler(sql: db.Database, keyring: db.Keyring, { handler, dead }: db.HandlerBacklog, most: number) {
  const groups = new Map<string, DeadGroup>();
  for await (const { id, pattern, error, endedAt, eventId } of readNewest(sql, keyring, handler, most)) {
    const lastAt = endedAt.toISOString();
    const group = groups.get(pattern) ?? {
      id,
      handler,
      error,
      count: 0,
      lastAt,
      eventId,
      exact: dead <= most,
    };
    if (lastAt > group.lastAt) Object.assign(group, { error, lastAt, eventId });
    // A group is known by its oldest run. That stays the same as more runs die, and reveals nothing of the error.
    group.id = id;
    group.count++;
    groups.set(pattern, group);
  }
  return [...groups.values()];
}

export async function groupDeadRuns(
  sql: db.Database,
  keyring: db.Keyring,
  handlers: readonly db.HandlerBacklog[],
  limits: Limits,
): Promise<DeadGroups> {
  const all: DeadGroup[] = [];
  let omitted = 0;
  for (const handler of handlers.filter(({ dead }) => dead > 0)) {
    all.push(...(await groupHandler(sql, keyring, handler, limits.runsPerHandler)));
    omitted += Math.max(handler.dead - limits.runsPerHandler, 0);
  }
  all.sort((left, right) => right.count - left.count);
  for (const { count } of all.slice(limits.groups)) omitted += count;
  return { groups: all.slice(0, limits.groups), omitted };
}

/** The ids of the events that `listDeadGroups` counts in one group. */
export async function findEventsOfGroup(
  sql: db.Database,
  keyring: db.Keyring,
  handler: string,
  id: string,
): Promise<EventId[]> {
  const runs: { id: string; eventId: string; pattern: string }[] = [];
  for await (const run of readNewest(sql, keyring, handler, LIST_LIMITS.runsPerHandler)) runs.push(run);
  const example = runs.find((run) => run.id === id);
  if (!example) {
    const detail = `Run ${id}, which names this error group, is not a dead run of ${handler} now. Group the dead runs again.`;
    throw new OperationError("not_found", detail);
  }
  return runs.filter(({ pattern }) => pattern === example.pattern).map(({ eventId }) => eventId as EventId);
}

export function describeDeadRuns({ groups, omitted }: DeadGroups, nextCommand: string): string[] {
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

export const listDeadGroups = defineOperation({
  role: "viewer",
  route: "GET /dead-runs",
  summary: "Dead runs by error",
  input: z.strictObject({ handler: name.optional() }),
  output: deadGroups.extend({ hints }),
  hide: (dead) => ({ ...dead, groups: hideDeadErrors(dead.groups) }),
  command: {
    usage: "dead-runs",
    description: "group dead runs by their error",
    flags: { "--handler <name>": "only those of this handler" },
    print: (dead) =>
      dead.groups.length > 0
        ? describeDeadRuns(dead, "hookwell events list --dead-in '*'")
        : ["No run is dead.", ...(dead.hints ?? []).map((hint) => safe`${hint}`)],
  },

  async run(parts, { handler: wanted }) {
    const { sql, keyring } = parts;
    const handlers = (await db.readHandlerBacklogs(sql)).filter(({ handler }) => !wanted || handler === wanted);
    const dead = await groupDeadRuns(sql, keyring, handlers, LIST_LIMITS);
    return { ...dead, hints: await filterHints(parts, { handler: wanted }, dead.groups.length) };
  },
});
