// Which of doctor's findings are worth an alert, and how long each must last first.
import type { Finding } from "@hookwell/core";
import { type Condition, keyOf, type Severity } from "./alert.ts";

/** Anyone can cause a rejection, so a few of them mean nothing. */
const REPEATED_REJECTIONS = 5;
/** One slow lookup costs only a retry by the vendor. */
const REPEATED_FAULTS = 5;
/** Long enough for a server to restart or fail over. */
const SERVER_RESTART_MS = 15_000;
/** Long enough for a deploy to replace a process. */
const PROCESS_RESTART_MS = 30_000;
/** Long enough for a deploy to bring a new key to every process. */
const ROLLOUT_MS = 300_000;
/** Longer than a query that was slow once or twice. */
const LASTING_FAULT_MS = 60_000;

interface Kind {
  title: string;
  severity: Severity;
  confirmMs?: number;
  /** The least `count` that is worth an alert. */
  atLeast?: number;
}

const KINDS: Record<string, Kind> = {
  postgres_unusable: { title: "Postgres cannot be used", severity: "critical", confirmMs: SERVER_RESTART_MS },
  queue_unusable: { title: "Redis cannot be used", severity: "error", confirmMs: SERVER_RESTART_MS },
  database_unusable: { title: "A handler's database cannot be used", severity: "error", confirmMs: SERVER_RESTART_MS },
  no_ingest: { title: "No ingest is running", severity: "critical", confirmMs: PROCESS_RESTART_MS },
  no_worker: { title: "No worker is live", severity: "critical", confirmMs: PROCESS_RESTART_MS },
  handler_unserved: { title: "No worker for a handler", severity: "error", confirmMs: PROCESS_RESTART_MS, atLeast: 1 },
  dispatch_backlog: { title: "Old backlog of events", severity: "error" },
  dispatch_failing: { title: "Events cannot be dispatched", severity: "error", confirmMs: PROCESS_RESTART_MS },
  reindex_stopped: { title: "A reindex has stopped", severity: "error" },
  runs_stranded: { title: "Stranded runs", severity: "warning", confirmMs: ROLLOUT_MS },
  handler_backlog: { title: "Old backlog of runs", severity: "error" },
  encryption_key_missing: { title: "Missing encryption key", severity: "error", confirmMs: ROLLOUT_MS },
  handler_failing: { title: "Failing handler", severity: "error" },
  dead_runs: { title: "Dead runs", severity: "error" },
  source_silent: { title: "Silent source", severity: "error" },
  source_failing: { title: "Deliveries get 503", severity: "error", atLeast: REPEATED_FAULTS },
  rejections: { title: "Repeated rejections", severity: "warning", atLeast: REPEATED_REJECTIONS },
  catch_up_failing: { title: "Catch-up is failing", severity: "warning" },
  notices_waiting: { title: "Notices wait for the vendor's API", severity: "error" },
  refresh_failing: { title: "Refresh is failing", severity: "warning" },
  tenant_unknown: { title: "Events have no tenant", severity: "error" },
  entity_failing: { title: "Events change no status", severity: "error" },
  not_checked: { title: "A check cannot run", severity: "error", confirmMs: LASTING_FAULT_MS },
};

export interface Observation {
  conditions: Condition[];
  /** The keys of conditions that another problem hides. They neither start nor end until that problem is over. */
  hidden: string[];
  /** Set if a check could not run. A condition that was not seen may then still hold. */
  isPartial?: boolean;
}

function toCondition({ code: given, about, detail, remedy, link, count = 0 }: Finding): Condition[] {
  // One accepted delivery among the rejections must not end one alert and start another.
  const code = given === "only_rejections" ? "rejections" : given;
  const kind = KINDS[code];
  if (!kind || count < (kind.atLeast ?? 0)) return [];
  const { severity, confirmMs = 0 } = kind;
  const title = about ? `${kind.title}: ${about}` : kind.title;
  return [{ code, about, severity, title, detail, remedy: remedy ?? "", link, confirmMs }];
}

export function observe(findings: readonly Finding[]): Observation {
  const hasNoWorker = findings.some(({ code }) => code === "no_worker");
  // Doctor does not check the backlog of a handler with no worker. If there is no worker at all, one alert is enough.
  const hiddenCodes = hasNoWorker ? ["handler_backlog", "handler_unserved"] : ["handler_backlog"];
  const hidden = findings
    .filter(({ code }) => code === "handler_unserved")
    .flatMap(({ about }) => hiddenCodes.map((code) => keyOf({ code, about })));
  const conditions = findings.flatMap(toCondition).filter((one) => !hidden.includes(keyOf(one)));
  return { conditions, hidden, isPartial: findings.some(({ code }) => code === "not_checked") };
}
