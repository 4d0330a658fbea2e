// Groups failed runs by their error. Errors may be encrypted, so they are read and grouped here and not in SQL. That
// limits how many can be grouped, and every answer says how many it left out.

import type { EventId } from "@hookwell/core";
import type * as db from "@hookwell/db";
import { OperationError, type Parts, section, table } from "@hookwell/operations";
import { type FailedRun, type FailedState, readFailedRuns } from "../queries/read-failed-runs.ts";
import { headline, patternOf } from "./error-pattern.ts";
import type { ErrorGroup, ErrorGroups, FailedRuns } from "./schemas/overview.ts";

type Reader = Pick<Parts, "sql" | "keyring">;

interface Limits {
  runsPerHandler: number;
  groups: number;
}

const OVERVIEW_LIMITS: Limits = { runsPerHandler: 2000, groups: 20 };
export const LIST_LIMITS: Limits = { runsPerHandler: 50_000, groups: 200 };
const BATCH = 1000;

/** Yields a handler's newest failed runs. Runs that belong together have the same `pattern`. */
async function* readNewest({ sql, keyring }: Reader, handler: string, state: FailedState, most: number) {
  let after: FailedRun | undefined;
  for (let read = 0; read < most; read += BATCH) {
    const runs = await readFailedRuns(sql, keyring, handler, state, { after, limit: BATCH });
    for (const run of runs) {
      const error = run.error && headline(run.error);
      yield { ...run, error, pattern: patternOf(error ?? "") };
    }
    if (runs.length < BATCH) return;
    after = runs.at(-1);
  }
}

async function groupHandler(reader: Reader, backlog: db.HandlerBacklog, state: FailedState, most: number) {
  const { handler } = backlog;
  const groups = new Map<string, ErrorGroup>();
  for await (const { id, pattern, error, endedAt, eventId } of readNewest(reader, handler, state, most)) {
    const lastAt = endedAt.toISOString();
    const group = groups.get(pattern) ?? {
      id,
      handler,
      error,
      count: 0,
      lastAt,
      eventId,
      exact: backlog[state] <= most,
    };
    if (lastAt > group.lastAt) Object.assign(group, { error, lastAt, eventId });
    // A group is known by its oldest run. That stays the same as more runs die, and reveals nothing of the error.
    group.id = id;
    group.count++;
    groups.set(pattern, group);
  }
  return [...groups.values()];
}

export async function groupErrors(
  reader: Reader,
  handlers: readonly db.HandlerBacklog[],
  state: FailedState,
  limits: Limits,
): Promise<ErrorGroups> {
  const all: ErrorGroup[] = [];
  let omitted = 0;
  for (const handler of handlers.filter((one) => one[state] > 0)) {
    all.push(...(await groupHandler(reader, handler, state, limits.runsPerHandler)));
    omitted += Math.max(handler[state] - limits.runsPerHandler, 0);
  }
  all.sort((left, right) => right.count - left.count);
  for (const { count } of all.slice(limits.groups)) omitted += count;
  return { groups: all.slice(0, limits.groups), omitted };
}

/** For a page that is read every few seconds. */
export async function groupFailedRuns(reader: Reader, handlers: readonly db.HandlerBacklog[]): Promise<FailedRuns> {
  const dead = await groupErrors(reader, handlers, "dead", OVERVIEW_LIMITS);
  const retrying = await groupErrors(reader, handlers, "delayed", OVERVIEW_LIMITS);
  return {
    deadGroups: dead.groups,
    omittedDeadRuns: dead.omitted,
    retryingGroups: retrying.groups,
    omittedRetryingRuns: retrying.omitted,
  };
}

/** The ids of the events that `listDeadGroups` counts in one group. */
export async function findEventsOfGroup(
  sql: db.Database,
  keyring: db.Keyring,
  handler: string,
  id: string,
): Promise<EventId[]> {
  const runs: { id: string; eventId: string; pattern: string }[] = [];
  for await (const run of readNewest({ sql, keyring }, handler, "dead", LIST_LIMITS.runsPerHandler)) runs.push(run);
  const example = runs.find((run) => run.id === id);
  if (!example) {
    const detail = `Run ${id}, which names this error group, is not a dead run of ${handler} now. Group the dead runs again.`;
    throw new OperationError("not_found", detail);
  }
  return runs.filter(({ pattern }) => pattern === example.pattern).map(({ eventId }) => eventId as EventId);
}

function describeGroups({ groups, omitted }: ErrorGroups, nextCommand: string, name: (group: ErrorGroup) => string[]) {
  const rows = groups.map((group) => {
    const { handler, count, exact, eventId, error } = group;
    return [handler, exact ? count : `${count}+`, ...name(group), `as in event ${eventId}`, error];
  });
  return [
    ...table(rows, "  "),
    ...(omitted > 0 ? [`  Older or rarer runs left out: ${omitted}. See \`${nextCommand}\`.`] : []),
  ];
}

export const describeDeadRuns = (dead: ErrorGroups, nextCommand: string) =>
  describeGroups(dead, nextCommand, ({ id }) => [`group ${id}`]);

export function describeFailedRuns(failed: FailedRuns): string[] {
  const retrying = { groups: failed.retryingGroups, omitted: failed.omittedRetryingRuns };
  const dead = { groups: failed.deadGroups, omitted: failed.omittedDeadRuns };
  return [
    ...section(
      "Retrying runs by error",
      describeGroups(retrying, "hookwell events list --state pending", () => []),
    ),
    ...section("Dead runs by error", describeDeadRuns(dead, "hookwell dead-runs")),
  ];
}
