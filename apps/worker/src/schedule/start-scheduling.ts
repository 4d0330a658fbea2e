import type { AnyHandler } from "@hookwell/core";
import { queueDueRuns } from "@hookwell/db";
import type { Queues } from "@hookwell/queue";
import { loop } from "@hookwell/service";
import type { RunReport } from "../run/outcomes.ts";
import { LiveTraffic } from "./background-pace.ts";
import type { LaneParts } from "./lane.ts";
import { LaneChecks } from "./lane-checks.ts";
import { ACTIVE_JOBS, QueueView } from "./queue-view.ts";
import { Scheduler } from "./scheduler.ts";

/** The longest that a due run waits when no job announces it, as with a timer, or when Redis is down. */
const POLL_MS = 1000;

export const DUE_BATCH = 1000;

export interface Scheduling {
  wake(handler: string): void;
  /** Looks for due runs now. Returns whether there may be more. */
  poll(): Promise<boolean>;
  /** Call it once `stopping` is aborted. While Redis is unreachable `allEnded` may never resolve, but `runsEnded` does. */
  stop(): { runsEnded: Promise<unknown>; allEnded: Promise<unknown> };
}

/** Gives each handler a scheduler, and wakes them from their queues and from one shared poll. */
export function startScheduling(handlers: readonly AnyHandler[], queues: Queues, parts: LaneParts): Scheduling {
  const { sql, leaseMs, stopping: signal, onError } = parts;
  const shared = { checks: new LaneChecks(parts), traffic: new LiveTraffic() };

  function serve(handler: AnyHandler) {
    function report(reports: RunReport[]): void {
      parts.report(reports);
      for (const one of reports) view.show(one);
    }
    const scheduler = new Scheduler(handler, { ...parts, report }, shared);
    const view = new QueueView(scheduler, queues.jobsOf(handler.name));
    const consumer = queues.consumeWakeUps(handler.name, { concurrency: ACTIVE_JOBS, leaseMs }, (job) =>
      view.take(job),
    );
    return { scheduler, view, consumer };
  }

  const served = new Map(handlers.map((handler) => [handler.name, serve(handler)]));

  async function poll(): Promise<boolean> {
    const { queued, more } = await queueDueRuns(sql, DUE_BATCH);
    queues.wakeHandlers(queued);
    const lanes = [...served.values()].flatMap(({ scheduler }) => scheduler.lanes);
    await shared.checks.checkNow(lanes.filter((lane) => lane.isCaughtUp));
    return more;
  }
  const polling = loop({ everyMs: POLL_MS, signal, onError }, poll);

  return {
    poll,
    wake: (handler) => served.get(handler)?.scheduler.wake(),
    stop() {
      const all = [...served.values()];
      const runsEnded = Promise.all(all.map(({ scheduler, view }) => scheduler.stop().then(() => view.close())));
      return {
        runsEnded,
        allEnded: Promise.allSettled([runsEnded, polling, ...all.map(({ consumer }) => consumer.stop())]),
      };
    },
  };
}
