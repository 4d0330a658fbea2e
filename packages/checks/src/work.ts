// Checks that stored events are dispatched and that their runs finish. Each remedy must fit the cause: more concurrency
// does not help a handler that is paused, has no worker, or cannot be woken.

import { consoleLink, counted, duration, type Finding, ok, problem, warning } from "@hookwell/core";
import type { HandlerBacklog, RecordedSource, SourceBacklog } from "@hookwell/db";

export const DEFAULT_BACKLOG_MS = 60_000;

export interface WorkFacts {
  workers: number;
  undispatched: SourceBacklog[];
  handlers: HandlerBacklog[];
  recorded: RecordedSource[];
}

export interface WorkOptions {
  /** How long an event or a run may wait before that is reported. */
  backlogMs?: number;
  queueIsDown?: boolean;
}

const START_A_WORKER = "Start `hookwell worker`.";
const FIX_THE_QUEUE = "Fix the queue first. Until then nothing wakes the workers, and they find work only by polling.";

const isOverdue = (oldestSeconds: number, { backlogMs = DEFAULT_BACKLOG_MS }: WorkOptions) =>
  oldestSeconds * 1000 > backlogMs;

export function checkWorkers({ workers, undispatched }: Pick<WorkFacts, "workers" | "undispatched">): Finding {
  if (workers > 0) return ok("workers", `${counted(workers, "worker is", "workers are")} live.`);
  const count = undispatched.reduce((sum, { backlog }) => sum + backlog, 0);
  const waiting = count > 0 ? ` ${counted(count, "event awaits", "events await")} dispatch.` : "";
  const detail = `No worker is live, so events are stored but not handled.${waiting}`;
  return problem("workers", detail, START_A_WORKER, { code: "no_worker", link: "handlers", count });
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

function checkHandler(handler: HandlerBacklog, liveWorkers: number, options: WorkOptions): Finding[] {
  const { handler: name, workers, paused, backlog, oldestSeconds, delayed, stranded, dead, databaseProblem } = handler;
  const waiting = `${counted(backlog, "run")} waiting`;
  const ofItsRow = { about: name, link: `handlers#handler-${name}`, count: backlog };
  const findings: Finding[] = [];
  if (workers === 0) {
    const detail = `No worker serves ${name}, which has ${waiting}.`;
    // With every worker stopped, nothing suggests that this handler has left the config.
    const remedy =
      liveWorkers === 0
        ? START_A_WORKER
        : `Start a worker that has it, or, if you have removed it, run \`hookwell handlers retire ${name}\`.`;
    findings.push(problem("handlers", detail, remedy, { code: "handler_unserved", ...ofItsRow }));
  }
  if (databaseProblem) {
    const detail = `${name} cannot use its own database, and has ${waiting}. ${databaseProblem}`;
    const remedy = "Fix that database or its client. The runs use no attempt meanwhile, and go on by themselves.";
    findings.push(problem("handlers", detail, remedy, { code: "database_unusable", ...ofItsRow }));
  }
  if (paused) {
    const detail = `${name} is paused, with ${waiting}.`;
    const remedy = `Run \`hookwell handlers resume ${name}\`.`;
    findings.push(warning("handlers", detail, remedy, { code: "handler_paused", ...ofItsRow }));
  } else if (workers > 0 && !databaseProblem && isOverdue(oldestSeconds, options)) {
    const detail = `${name} has ${waiting}, the oldest for ${duration(oldestSeconds)}.`;
    const remedy = options.queueIsDown ? FIX_THE_QUEUE : "Raise its concurrency or rateLimit, or add workers.";
    findings.push(warning("handlers", detail, remedy, { code: "handler_backlog", ...ofItsRow }));
  }
  if (dead > 0) {
    const remedy = `Run \`hookwell dead-runs\` to see why. After the fix, run \`hookwell replay --handler ${name} --state dead\`.`;
    const link = consoleLink("handlers/dead", { handler: name });
    const identity = { code: "dead_runs", about: name, link, count: dead };
    findings.push(warning("handlers", `${name} has ${counted(dead, "dead run")}.`, remedy, identity));
  }
  if (stranded > 0) {
    const detail = `${name} has ${counted(stranded, "stranded run")}, made for a source, type or kind that it no longer subscribes to.`;
    const remedy = `Deploy its former definition again, or preview \`hookwell cancel --handler ${name} --state pending\` with --source or --type.`;
    findings.push(warning("handlers", detail, remedy, { ...ofItsRow, code: "runs_stranded", count: stranded }));
  }
  if (delayed > 0) {
    const detail = `${name} has ${counted(delayed, "run")} waiting for a retry.`;
    const link = consoleLink("events", { retryingIn: name });
    const identity = { code: "handler_retrying", about: name, link, count: delayed };
    findings.push(warning("handlers", detail, "Open one of its events to see the error.", identity));
  }
  return findings.length > 0 ? findings : [ok("handlers", `${name} is served by ${counted(workers, "worker")}.`)];
}

export function checkWork(facts: WorkFacts, options: WorkOptions): Finding[] {
  const remedy =
    options.queueIsDown && facts.workers > 0
      ? FIX_THE_QUEUE
      : "Start a worker whose config has this source, or add workers.";
  const remedyFor = ({ source }: SourceBacklog) =>
    facts.workers > 0 && facts.recorded.some(({ name, reindex }) => name === source && reindex)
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
