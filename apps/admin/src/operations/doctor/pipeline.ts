import { isSetupError, type Source } from "@hookwell/core";
import * as db from "@hookwell/db";
import { resolveKeys } from "@hookwell/service";
import { listHandlers } from "../overview.ts";
import type { Finding, HandlerSummary } from "../schemas/overview.ts";
import { counted, duration } from "../words.ts";
import { ok, problem, warning } from "./findings.ts";

const SLOW_SECONDS = 60;

export function checkSecrets(source: Source, directory: string): Finding[] {
  try {
    const { secrets } = resolveKeys(source, directory);
    const odd = secrets.filter(({ value }) => /^\s|\s$|\p{Cf}|^(["']).*\1$/u.test(value));
    if (odd.length === 0) return [ok("secrets", `${source.name} has ${secrets.map(({ label }) => label).join(", ")}.`)];
    return odd.map(({ label }) =>
      warning(
        "secrets",
        `${label}, of ${source.name}, has white space, quotes or an invisible character around it, which count as part of it.`,
        "Remove them unless the vendor's copy has them too, and restart ingest.",
      ),
    );
  } catch (error) {
    if (!isSetupError(error)) throw error;
    const remedy = "Ingest does not start like this. Admin needs the secret only to explain rejections.";
    return [warning("secrets", error.message, remedy)];
  }
}

function checkHandler({ name, workers, paused, backlog, oldestSeconds, dead }: HandlerSummary): Finding[] {
  const waiting = `${counted(backlog, "run")} waiting`;
  const findings: Finding[] = [];
  if (workers === 0) {
    const remedy = `Start a worker that has it, or if it is gone for good run \`hookwell handlers retire ${name}\`.`;
    findings.push(problem("handlers", `No worker serves ${name}, which has ${waiting}.`, remedy));
  }
  if (paused) {
    findings.push(
      warning("handlers", `${name} is paused, with ${waiting}.`, `Run \`hookwell handlers resume ${name}\`.`),
    );
  } else if (workers > 0 && oldestSeconds > SLOW_SECONDS) {
    const remedy = "Raise its concurrency or rateLimit, or add workers.";
    findings.push(warning("handlers", `${name} has ${waiting}, the oldest for ${duration(oldestSeconds)}.`, remedy));
  }
  if (dead > 0) {
    const remedy = `See why in \`hookwell overview\`, fix it, and run \`hookwell replay --handler ${name} --state dead\`.`;
    findings.push(warning("handlers", `${name} has ${counted(dead, "dead run")}.`, remedy));
  }
  return findings.length > 0 ? findings : [ok("handlers", `${name} is served by ${counted(workers, "worker")}.`)];
}

export async function checkWork(sql: db.Database): Promise<Finding[]> {
  const [workers, backlogs, handlers, rejections] = await Promise.all([
    db.countLiveWorkers(sql),
    db.readSourceBacklogs(sql),
    listHandlers({ sql }),
    db.countRecentRejections(sql),
  ]);
  const stuck = backlogs.filter(({ oldestSeconds }) => oldestSeconds > SLOW_SECONDS);
  return [
    workers > 0
      ? ok("workers", `${counted(workers, "worker is", "workers are")} live.`)
      : problem("workers", "No worker is live, so events are stored and go no further.", "Start `hookwell worker`."),
    ...stuck.map(({ source, backlog, oldestSeconds }) =>
      problem(
        "workers",
        `${source} has ${counted(backlog, "event")} awaiting dispatch, the oldest for ${duration(oldestSeconds)}.`,
        "Start a worker whose config has this source, or add workers.",
      ),
    ),
    ...handlers.flatMap(checkHandler),
    ...rejections.map(({ source, code, count, latestId }) =>
      warning(
        code === "timestamp_outside_window" ? "clock" : "rejections",
        `${source} refused ${counted(count, "delivery", "deliveries")} in the last hour with ${code}.`,
        `Run \`hookwell rejections explain ${latestId}\`.`,
      ),
    ),
  ];
}
