import { readServerFacts } from "@hookwell/checks";
import {
  counted,
  duration,
  type EventId,
  isTaskSubscription,
  type KeyedSubscription,
  matchesType,
  REFRESHED_TYPE,
} from "@hookwell/core";
import * as db from "@hookwell/db";
import type { Parts } from "@hookwell/operations";
import {
  type AuditedRequest,
  allTenants,
  auditedFilters,
  type Counted,
  defineChange,
  describeEvents,
  describeUndispatched,
  eventFilters,
  filterHints,
  findSameChange,
  name,
  OperationError,
  readFilter,
  readTypes,
  requireOneTenant,
  skipped,
} from "@hookwell/operations";
import { z } from "zod";
import { countAwaitingRetry } from "../../queries/choose-runs.ts";
import { previewReplay, type ReplayScope, replayBatch } from "../../queries/replay.ts";
import { describeHoldUps, requireHandler } from "./handlers.ts";
import { RUN_FLAGS } from "./run-flags.ts";

interface Terms {
  replay: db.Replay;
  /** From `targetsOf`. */
  kind: string;
  /** Whether the targets are events of the other mode, which have yet to change their entities. */
  admits?: boolean;
  notes: string[];
}

/** What a replay of this handler counts. Its targets do not fit a handler that has become another kind. */
function targetsOf(definition: KeyedSubscription) {
  const { entityKind, timer } = definition;
  if (isTaskSubscription(definition)) return { kind: "tasks", describe: (count: number) => counted(count, "task") };
  if (!entityKind) return { kind: "events", describe: (count: number) => counted(count, "event") };
  const what = timer ? "the current stay" : "the newest state";
  return {
    kind: `${what} ${entityKind}`,
    describe: (count: number) => `${what} of ${counted(count, "entity", "entities")}`,
  };
}

async function cautions(
  { sql }: Parts,
  definition: KeyedSubscription,
  { includeDone }: db.Replay,
  { filter, subscribed }: ReplayScope,
): Promise<string[]> {
  const { handler, entityKind, timer } = definition;
  const retrying = await countAwaitingRetry(sql, definition, filter);
  return [
    retrying > 0 &&
      `A replay leaves out ${counted(retrying, "run that waits", "runs that wait")} for a retry. To run ${retrying === 1 ? "it" : "them"} now, use \`hookwell retry --handler ${handler}\` with the same filters.`,
    subscribed.source &&
      filter.source &&
      filter.source !== subscribed.source &&
      `${handler} only handles events of ${subscribed.source}.`,
    includeDone && "A finished run is created again, with a new idempotency key, so its effects happen again.",
    includeDone &&
      entityKind &&
      "previousStatus will often equal status. A handler that skips such runs must also check replay.",
    timer && "An entity that has not been stuck for long enough gets a timer, which fires at its time.",
    ...(await describeHoldUps(sql, handler)),
  ].filter((note): note is string => Boolean(note));
}

const NOTHING =
  "Replay skips events that are still open, have no body any more, are of the other mode (unless you filter by mode, id or key), or do not match the handler";

async function describeRepeat(sql: db.Database, request: AuditedRequest, now: Date): Promise<string[]> {
  const same = request.includeDone ? await findSameChange(sql, "replay", request, "queued") : undefined;
  if (same?.state !== "done") return [];
  const age = duration((now.getTime() - same.startedAt.getTime()) / 1000);
  return [`Change ${same.id} made this same replay ${age} ago. Confirm only if its effects should happen once more.`];
}

/** Returns the events' entities. With another reading than the stored events have, an old status could win. */
async function admit(tx: db.Queryable, { keyring, source }: db.Reader, ids: readonly string[]) {
  if (!source || ["reindexing", "other"].includes(await db.holdReading(tx, source))) {
    throw new OperationError(
      "conflict",
      "Admin and the workers read this source differently. Replay once the deploy is done.",
    );
  }
  await db.noteForeignReading(tx, source);
  return db.admitOtherMode(tx, keyring, source, ids as EventId[]);
}

export const replayChange = defineChange({
  action: "replay",
  path: "/replay",
  summary: "Run a handler again",
  input: eventFilters.extend({
    handler: name,
    allTenants,
    includeDone: z.boolean().optional().describe("Run finished events again too, each with a new idempotency key"),
  }),
  command: {
    usage: "replay",
    description: "run a handler again where its run is dead, cancelled or missing",
    flags: {
      ...RUN_FLAGS,
      "--include-done": "run the finished ones again too, which repeats their effects",
    },
  },
  summarize: ({ handler }, { queued = 0, superseded = 0, unchanged = 0 }) =>
    `Queued ${counted(queued, "run")} of ${handler}` +
    (superseded > 0 ? `, and closed ${counted(superseded, "dead run")} that a newer state had overtaken.` : ".") +
    (unchanged > 0 ? ` ${counted(unchanged, "event")} gave no new state.` : ""),
  // Starting over would run again the finished runs that the interrupted replay had made.
  continuesUnfinished: true,

  async count(parts, typed, draft): Promise<Counted<Terms>> {
    const { sql } = parts;
    const definition = await requireHandler(sql, typed.handler);
    const { handler, source, patterns, entityKind, key } = definition;
    const request = await auditedFilters(sql, typed);
    const includeDone = typed.includeDone ?? false;
    const exceptType = matchesType(patterns, REFRESHED_TYPE) ? undefined : REFRESHED_TYPE;
    const scope = {
      subscribed: { source, type: await readTypes(sql, patterns), exceptType },
      filter: await readFilter(sql, typed),
    };
    await requireOneTenant(sql, { source: source || undefined, ...scope.filter }, typed.allTenants);
    const { now } = await readServerFacts(sql);
    const replay = { handler, subscription: key, entityKind, includeDone, countedAt: now.toISOString() };
    const { count, admits, ...targets } = await previewReplay(sql, draft.id, definition, replay, scope);

    const notes = await cautions(parts, definition, replay, scope);
    if (count === 0) notes.push(`${NOTHING}${includeDone ? "" : ", and finished ones unless they are included"}.`);
    const { kind, describe } = targetsOf(definition);
    return {
      request,
      terms: { replay, kind, admits, notes },
      preview: {
        count,
        summary: admits
          ? `Let ${counted(count, "event")} of the other mode change entities, and replay their newest states to ${handler}.`
          : `Replay ${describe(count)} to ${handler}.`,
        counts: { queued: count },
        ...describeEvents(targets, count, ["state", "type"]),
        notes: [
          ...(await filterHints(parts, typed, count)),
          ...(await describeRepeat(sql, request, now)),
          ...notes,
          ...(admits ? ["An event that is stale, or holds no state as a thin event does, changes no entity."] : []),
          ...(await describeUndispatched(sql, source, "They need no replay, because dispatch makes their runs.")),
        ],
      },
    };
  },

  check: (_, tx, { replay }) => requireHandler(tx, replay.handler),

  async apply({ queues, keyring, config }, { terms: { replay, kind, admits, notes }, eachBatch }) {
    const { handler } = replay;
    await eachBatch(async (tx, ids) => {
      const registered = await db.lockHandler(tx, handler);
      if (!registered || targetsOf(registered).kind !== kind) return { counts: skipped(ids.length) };
      const reader = { keyring, source: config.sources.find(({ name }) => name === registered.source) };
      const targets = admits ? await admit(tx, reader, ids) : ids;
      const { runs, superseded, ...rest } = await replayBatch(tx, reader, registered, replay, targets);
      const unchanged = rest.skipped + ids.length - targets.length;
      return {
        counts: { queued: runs.length, superseded, ...(admits ? { unchanged } : skipped(unchanged)) },
        afterCommit() {
          if (runs.length > 0 && !registered.paused) void queues.jobsOf(handler).wake(runs.map((run) => run.eventId));
        },
      };
    });
    return notes;
  },
});
