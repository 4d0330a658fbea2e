// Checks that stored events are dispatched and that their runs finish.

import { counted, duration, type Finding, ok, problem } from "@hookwell/core";
import type { RecordedSource, SourceBacklog, WorkerStatus } from "@hookwell/db";
import { checkHandler, type HandlerFacts, remedyForBacklog, remedyForNoWorker } from "./handlers.ts";
import { type CheckOptions, isOverdue } from "./options.ts";

export interface WorkFacts {
  workers: WorkerStatus;
  undispatched: SourceBacklog[];
  handlers: HandlerFacts[];
  recorded: RecordedSource[];
}

function checkWorkers({ workers, undispatched }: Pick<WorkFacts, "workers" | "undispatched">): Finding {
  const { working, lastDrainSeconds } = workers;
  const lastDrain = lastDrainSeconds === null ? undefined : `The last drain was ${duration(lastDrainSeconds)} ago`;
  if (working > 0) return ok("workers", `${lastDrain ?? `${counted(working, "worker is", "workers are")} live`}.`);
  const count = undispatched.reduce((sum, { backlog }) => sum + backlog, 0);
  const waiting = count > 0 ? ` ${counted(count, "event awaits", "events await")} dispatch.` : "";
  const detail = `${lastDrain ?? "No worker is live"}, so events are stored but not handled.${waiting}`;
  return problem("workers", detail, remedyForNoWorker(workers), { code: "no_worker", link: "handlers", count });
}

function dispatchBacklog({ source, backlog, oldestSeconds }: SourceBacklog, remedy: string): Finding {
  const detail = `${source} has ${counted(backlog, "event")} awaiting dispatch, the oldest for ${duration(oldestSeconds)}.`;
  return problem("workers", detail, remedy, {
    code: "dispatch_backlog",
    about: source,
    link: "handlers",
    count: backlog,
  });
}

function checkSetAside({ source, setAside, setAsideId }: SourceBacklog): Finding[] {
  if (setAside === 0) return [];
  const detail = `Dispatch keeps failing on ${counted(setAside, "event")} of ${source}, such as event ${setAsideId}. Other events go on.`;
  const remedy = "The worker's log has the error. Fix its cause, and the events are dispatched within a minute.";
  const identity = { code: "dispatch_failing", about: source, link: `events/${setAsideId}`, count: setAside };
  return [problem("workers", detail, remedy, identity)];
}

export function checkWork(facts: WorkFacts, options: CheckOptions): Finding[] {
  const remedy = remedyForBacklog(
    facts.workers,
    options,
    "Start a worker whose config has this source, or add workers.",
  );
  const remedyFor = ({ source }: SourceBacklog) =>
    facts.workers.working > 0 && facts.recorded.some(({ name, reindex }) => name === source && reindex)
      ? "They wait for the source's reindex. Run `hookwell doctor` to see how far it is."
      : remedy;
  return [
    checkWorkers(facts),
    ...facts.undispatched
      .filter(({ oldestSeconds }) => isOverdue(oldestSeconds, options))
      .map((backlog) => dispatchBacklog(backlog, remedyFor(backlog))),
    ...facts.undispatched.flatMap(checkSetAside),
    ...facts.handlers.flatMap((handler) => checkHandler(handler, facts.workers, options)),
  ];
}
