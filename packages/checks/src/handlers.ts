// Checks that a handler's runs start and succeed. Each remedy must fit the cause: more concurrency does not help a
// handler that is paused, has no worker, or cannot be woken.

import {
  consoleLink,
  counted,
  duration,
  type FailedRun,
  type Finding,
  firstFew,
  groupBy,
  ok,
  problem,
  warning,
} from "@hookwell/core";
import {
  type Database,
  type HandlerBacklog,
  readFailingHandlers,
  readHandlerBacklogs,
  type WorkerStatus,
} from "@hookwell/db";
import { type CheckOptions, isOverdue } from "./options.ts";

const DRAIN_MORE = "Call `drain` more often or with a larger maxMs, or start `hookwell worker`.";

const usesDrains = ({ lastDrainSeconds }: WorkerStatus) => lastDrainSeconds !== null;

export const remedyForNoWorker = (status: WorkerStatus) =>
  usesDrains(status)
    ? "Check the schedule that calls `drain`, and the app's log. If the schedule is meant to be slower, raise alerts.backlogMs."
    : "Start `hookwell worker`. On a host with no long-running process, call `drain` on a schedule.";

/** `forWorkers` applies if long-running workers, with a queue that works, do not keep up. */
export function remedyForBacklog(status: WorkerStatus, { queueIsDown }: CheckOptions, forWorkers: string): string {
  if (usesDrains(status)) return DRAIN_MORE;
  return queueIsDown && status.working > 0 ? FIX_THE_QUEUE : forWorkers;
}

const FIX_THE_QUEUE = "Fix the queue first. Until then nothing wakes the workers, and they find work only by polling.";

export interface HandlerFacts extends HandlerBacklog {
  /** Set while its attempts mostly fail. */
  failing?: { seconds: number; sample: FailedRun[] };
  /** Set if the runs that are counted are only this tenant's. */
  tenant?: string;
}

export async function readHandlerFacts(sql: Database, { drainGapMs }: CheckOptions): Promise<HandlerFacts[]> {
  const [backlogs, failing] = await Promise.all([readHandlerBacklogs(sql, drainGapMs), readFailingHandlers(sql)]);
  return backlogs.map((one) => ({ ...one, failing: failing.find(({ handler }) => handler === one.handler) }));
}

/** The tenant is quoted because a shell gives `|` a meaning. */
const flagsOf = ({ handler, tenant }: HandlerFacts) => `--handler ${handler}${tenant ? ` --tenant '${tenant}'` : ""}`;

const pageOf = ({ handler }: HandlerFacts) => consoleLink("handler", { name: handler });

function checkStarts(facts: HandlerFacts, status: WorkerStatus, options: CheckOptions): Finding[] {
  const { handler: name, workers, paused, backlog, oldestSeconds, stranded, databaseProblem } = facts;
  const waiting = `${counted(backlog, "run")} waiting`;
  const ofItsRow = { about: name, link: `handlers#handler-${name}`, count: backlog };
  const findings: Finding[] = [];
  if (workers === 0) {
    const detail = `No worker serves ${name}, which has ${waiting}.`;
    // With every worker stopped, nothing suggests that this handler has left the config.
    const remedy =
      status.working === 0
        ? remedyForNoWorker(status)
        : `${usesDrains(status) ? "Call `drain` for it" : "Start a worker that has it"}, or, if you have removed it, run \`hookwell handlers retire ${name}\`.`;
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
    const remedy = remedyForBacklog(status, options, "Raise its concurrency or rateLimit, or add workers.");
    findings.push(warning("handlers", detail, remedy, { code: "handler_backlog", ...ofItsRow }));
  }
  if (stranded > 0) {
    const detail = `${name} has ${counted(stranded, "stranded run")}, made for a source, type or kind that it no longer subscribes to.`;
    const remedy = `Deploy its former definition again, or preview \`hookwell cancel --handler ${name} --state pending\` with --source or --type.`;
    findings.push(warning("handlers", detail, remedy, { ...ofItsRow, code: "runs_stranded", count: stranded }));
  }
  return findings;
}

/** A finding may leave the deployment, so it groups errors by their class and code, and quotes no message. */
function describeErrors(sample: readonly FailedRun[]): string {
  const groups = [...groupBy(sample, ({ kind }) => kind)].sort(([, left], [, right]) => right.length - left.length);
  return firstFew(
    groups.map(([kind, { length }]) => `${kind} (${length})`),
    3,
  );
}

function checkFailures(facts: HandlerFacts, { failingMs }: CheckOptions): Finding[] {
  const { handler: name, tenant, delayed, dead, failing } = facts;
  const linkTo = (filter: string, otherwise: string) =>
    tenant ? consoleLink("events", { [filter]: name, tenant }) : otherwise;
  const retry = `Run \`hookwell handlers show ${name}\` to see why. After the fix, run \`hookwell retry ${flagsOf(facts)}\`.`;
  const replay = `Run \`hookwell dead-runs\` to see why. After the fix, run \`hookwell replay ${flagsOf(facts)} --state dead\`.`;
  const findings: Finding[] = [];
  if (failing && failing.seconds * 1000 >= failingMs) {
    const detail =
      `The attempts of ${name} have mostly failed for ${duration(failing.seconds)}, and ${counted(delayed, "run waits", "runs wait")} for a retry. ` +
      `Errors of the latest ${counted(failing.sample.length, "run")}: ${describeErrors(failing.sample)}.`;
    const identity = { code: "handler_failing", about: name, link: pageOf(facts), count: delayed };
    findings.push(problem("handlers", detail, delayed === 0 && dead > 0 ? replay : retry, identity));
  } else if (delayed > 0) {
    const detail = `${name} has ${counted(delayed, "run")} waiting for a retry.`;
    const identity = {
      code: "handler_retrying",
      about: name,
      link: linkTo("retryingIn", pageOf(facts)),
      count: delayed,
    };
    findings.push(warning("handlers", detail, retry, identity));
  }
  if (dead > 0) {
    const link = linkTo("deadIn", consoleLink("handlers/dead", { handler: name }));
    const identity = { code: "dead_runs", about: name, link, count: dead };
    // Nothing is put at risk for the others, but for its own tenant the connection has not worked.
    findings.push(
      (tenant ? problem : warning)("handlers", `${name} has ${counted(dead, "dead run")}.`, replay, identity),
    );
  }
  return findings;
}

export function checkHandler(facts: HandlerFacts, status: WorkerStatus, options: CheckOptions): Finding[] {
  const findings = [...checkStarts(facts, status, options), ...checkFailures(facts, options)];
  if (findings.length > 0) return findings;
  const servers = usesDrains(status) ? "drains" : counted(facts.workers, "worker");
  return [ok("handlers", `${facts.handler} is served by ${servers}.`)];
}
