import { type AnyHandler, type DispatchRecord, groupBy, ORDERINGS, orderingLabel, type Source } from "@hookwell/core";
import type { Log } from "@hookwell/service";
import { Counter, Histogram, type Registry } from "prom-client";
import type { AttemptTally } from "./attempt-tally.ts";
import type { RunReport } from "./run/outcomes.ts";

const LEVELS = {
  done: "info",
  superseded: "debug",
  cancelled: "info",
  handed_back: "info",
  scheduled: "info",
  retry: "warn",
  lost: "warn",
  dead: "error",
} as const satisfies Record<RunReport["outcome"], string>;

export interface Reporter {
  dispatched(source: string, records: DispatchRecord[]): void;
  /** Takes the runs of one call that ended in the same way. */
  ran(reports: RunReport[]): void;
}

/** For a caller that displays the worker's activity itself, as `hookwell dev` does. */
export interface Observers {
  onDispatch?(source: string, records: DispatchRecord[]): void;
  onRun?(report: RunReport): void;
}

/** Reports dispatched events and ended runs as logs and metrics, and to the console's tally. */
export function createReporter(
  log: Log,
  registry: Registry,
  tally: AttemptTally,
  { sources, handlers }: { sources: readonly Source[]; handlers: readonly AnyHandler[] },
  observers: Observers,
): Reporter {
  const registers = [registry];
  const events = new Counter({
    name: "hookwell_events_total",
    help: "Dispatched events by ordering; none for those with no entity.",
    labelNames: ["source", "ordering"],
    registers,
  });
  const runs = new Counter({
    name: "hookwell_runs_total",
    help: "Attempts and skipped runs by outcome.",
    labelNames: ["handler", "outcome"],
    registers,
  });
  const runTime = new Histogram({
    name: "hookwell_run_seconds",
    help: "Time from an attempt's claim to its outcome.",
    labelNames: ["handler"],
    buckets: [0.005, 0.025, 0.1, 0.5, 2, 10, 30, 120],
    registers,
  });
  // Start each series at 0. Prometheus shows no increase for a series that first appears at 1.
  for (const { name: source } of sources)
    for (const ordering of [...ORDERINGS, "notice", "other_mode", "none"]) events.inc({ source, ordering }, 0);
  for (const { name: handler } of handlers) for (const outcome in LEVELS) runs.inc({ handler, outcome }, 0);

  return {
    dispatched(source, records) {
      observers.onDispatch?.(source, records);
      const byLabel = groupBy(records, orderingLabel);
      for (const [label, { length }] of byLabel) events.inc({ source, ordering: label ?? "none" }, length);
      for (const { eventId, reason } of byLabel.get("unordered") ?? [])
        log.warn({ source, eventId, reason }, "event unordered");
      for (const { eventId } of byLabel.get("other_mode") ?? [])
        log.info({ source, eventId }, "event of the other mode");
    },
    ran(reports) {
      if (observers.onRun) for (const report of reports) observers.onRun(report);
      tally.add(reports);
      const { failure, ...report } = reports[0] as RunReport;
      const { source, handler, outcome, durationMs } = report;
      runs.inc({ handler, outcome }, reports.length);
      if (durationMs !== undefined) runTime.observe({ handler }, durationMs / 1000);
      // A batch is logged as one line.
      const fields =
        reports.length > 1
          ? { source, handler, eventIds: reports.map((run) => run.eventId), outcome, durationMs }
          : report;
      log[LEVELS[outcome]](
        failure && outcome !== "scheduled" ? { ...fields, error: failure.trace } : fields,
        `run ${outcome}`,
      );
    },
  };
}
