// Jobs only wake workers, and their number is capped, so Bull Board's own counts are not the backlog. Each queue's
// description says that and gives the real figures from Postgres. The overview hides descriptions, so a queue's label
// has the backlog too.

import { BullMQAdapter } from "@bull-board/api/bullMQAdapter";
import type { RunId } from "@hookwell/core";
import {
  type Database,
  type HandlerBacklog,
  readHandlerBacklogs,
  readRunStates,
  readScheduledCounts,
  readSourceBacklogs,
} from "@hookwell/db";
import { eventsQueueName, type HandlerJob, handlerQueueName, type Queues } from "@hookwell/queue";
import { oneAtATime } from "@hookwell/service";

const figure = (count: number) => count.toLocaleString("en-US");

function describeHandler({ backlog, running, delayed, dead, paused }: HandlerBacklog, scheduled = 0): string {
  const runs = `${figure(backlog)} waiting, ${figure(running)} running, ${figure(delayed)} delayed, ${figure(dead)} dead`;
  return `Runs: ${runs}${scheduled > 0 ? `, ${figure(scheduled)} scheduled` : ""}${paused ? " (paused)" : ""}. Jobs only wake workers, and their counts are capped.`;
}

function labelOf(name: string, { backlog, paused }: { backlog: number; paused?: boolean }): string {
  const notes = [paused && "paused", backlog > 0 && `${figure(backlog)} waiting`].filter(Boolean);
  return notes.length > 0 ? `${name} (${notes.join(", ")})` : name;
}

/** The page's base is /queues/, so these addresses work under any prefix. */
function linkToConsole({ data }: { data: HandlerJob & { eventId?: string } }) {
  const eventId = data?.eventIds?.[0] ?? data?.eventId;
  if (eventId === undefined) return { displayText: "Handlers", href: "../handlers" };
  return { displayText: `Event ${eventId}`, href: `../events/${encodeURIComponent(eventId)}` };
}

/** Returns the function that lists the queues for each of Bull Board's requests. */
export function queueLister(sql: Database, queues: Queues, sources: readonly string[]) {
  function adapt(name: string, description: string, state: { backlog: number; paused?: boolean }): BullMQAdapter {
    return new BullMQAdapter(queues.named(name), {
      readOnlyMode: true,
      description,
      displayName: labelOf(name, state),
      externalJobUrl: linkToConsole,
    });
  }

  return oneAtATime(async () => {
    const [handlers, undispatched, counts] = await Promise.all([
      readHandlerBacklogs(sql),
      readSourceBacklogs(sql),
      readScheduledCounts(sql),
    ]);
    const scheduled = new Map(counts.map((row) => [row.handler, row.scheduled]));
    await Promise.all(
      handlers.map(({ handler }) => queues.jobsOf(handler).removeOutdated((ids) => readRunStates(sql, ids as RunId[]))),
    );
    return [
      ...sources.map((source) => {
        const backlog = undispatched.find((row) => row.source === source)?.backlog ?? 0;
        const description = `Events that await dispatch: ${figure(backlog)}. A job can hold many, and job counts are capped.`;
        return adapt(eventsQueueName(source), description, { backlog });
      }),
      ...handlers.map((handler) =>
        adapt(handlerQueueName(handler.handler), describeHandler(handler, scheduled.get(handler.handler)), handler),
      ),
    ];
  });
}
