import * as db from "@hookwell/db";
import type { Queues } from "@hookwell/queue";
import { settlesWithin } from "@hookwell/service";
import { forHandler, type Period, readFilter, readPeriod, readTypes } from "../filters.ts";
import { OperationError, parseInput } from "../operation-error.ts";
import { listHandlers } from "../overview.ts";
import type { Parts } from "../parts.ts";
import { type ReplayRequest, replayRequest } from "../schemas/changes.ts";
import { counted } from "../words.ts";
import { audited, type Plan } from "./changes.ts";
import { requireHandler } from "./handlers.ts";

/** The period is kept because an age such as `6h` would mean another one by the time that a replay is taken up. */
interface Position {
  span: db.Span;
  period: Period;
}

/** Past this many waiting jobs the workers' sweep feeds the queue, so that live events need not wait behind a replay. */
const ENOUGH_JOBS = 1000;

async function offerJobs(queues: Queues, handler: string, runs: db.QueuedRun[]): Promise<void> {
  if ((await queues.countJobs(handler)).waiting < ENOUGH_JOBS) await queues.addRuns(runs);
}

async function cautions({ sql }: Parts, replay: db.Replay): Promise<string[]> {
  const { handler, includeDone, entityKind, filter, subscribed } = replay;
  const standing = (await listHandlers({ sql })).find(({ name }) => name === handler);
  return [
    filter.source && filter.source !== subscribed.source && `${handler} listens to ${subscribed.source} alone.`,
    includeDone && "A finished run is made anew, with a new idempotency key, so its effects happen again.",
    includeDone && entityKind && "previousStatus will often equal status. A handler that skips then must check replay.",
    standing?.paused && `${handler} is paused, so the runs wait until it is resumed.`,
    standing?.workers === 0 && `No live worker serves ${handler}, so the runs wait for one.`,
  ].filter((note): note is string => Boolean(note));
}

const NOTHING =
  "Replay passes over events that are open, have no body any more, or that the handler does not listen to";

export async function planReplay(parts: Parts, input: ReplayRequest): Promise<Plan<Position>> {
  const { sql, queues } = parts;
  const typed = parseInput(replayRequest, input);
  const { handler, source, patterns, entityKind } = await requireHandler(sql, typed.handler);
  const request = audited(typed);
  const unfinished = await db.findUnfinished<Position>(sql, "replay", request);
  const period = unfinished?.position.period ?? readPeriod(typed);
  const replay: db.Replay = {
    handler,
    subscribed: { source, types: await readTypes(sql, patterns) },
    entityKind,
    filter: forHandler(handler, await readFilter(sql, typed, period)),
    includeDone: typed.includeDone ?? false,
  };
  const { count, span } = await db.measure(sql, db.replayTargets(sql, replay), unfinished?.position.span);
  // One that was cut off with nothing left to do must not hide runs that have died since.
  if (unfinished && count === 0 && !replay.includeDone) {
    await db.closeAudit(sql, unfinished.id, "done", []);
    return planReplay(parts, input);
  }
  const notes = await cautions(parts, replay);
  if (count === 0) notes.push(`${NOTHING}${replay.includeDone ? "" : ", and finished ones unless they are included"}.`);
  const what = entityKind ? `the newest state of ${counted(count, "entity", "entities")}` : counted(count, "event");

  async function replayNext(tx: db.Queryable, position: Position) {
    const registered = await db.lockHandler(tx, handler);
    if (!registered) throw new OperationError("conflict", `${handler} was retired meanwhile.`);
    const { ids, rest } = await db.nextBatch(tx, db.replayTargets(tx, replay), position.span);
    const { runs, superseded } = await db.replayBatch(tx, replay, ids);
    const counts = { queued: runs.length, superseded };
    return { done: ids.length, counts, position: { ...position, span: rest }, runs: registered.paused ? [] : runs };
  }

  return {
    action: "replay",
    request,
    position: { span, period },
    preview: {
      count,
      summary: `Replay ${what} to ${handler}.`,
      counts: { queued: count },
      notes: unfinished ? [`This finishes change ${unfinished.id}, which asked for the same.`, ...notes] : notes,
    },
    async run(batch) {
      let queueAnswers = true;
      for (;;) {
        const { runs, position } = await batch(replayNext);
        if (queueAnswers && runs.length > 0) queueAnswers = await settlesWithin(500, offerJobs(queues, handler, runs));
        if (position.span.after >= position.span.last) return notes;
      }
    },
  };
}
