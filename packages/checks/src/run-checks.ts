import { type Config, type Finding, problem } from "@hookwell/core";
import type { Database } from "@hookwell/db";
import { checkMissingKeys } from "@hookwell/encryption";
import { checkRefresh } from "@hookwell/refresh";
import { errorCode, type Log, loggable } from "@hookwell/service";
import { checkOptionsOf } from "./options.ts";
import { judgePipeline, type PipelineFacts, readPipeline } from "./pipeline.ts";
import { checkUnknownTenants } from "./unknown-tenants.ts";
import { checkUnreadableEntities } from "./unreadable-entities.ts";

/** By the name of each check. */
type Checks = Record<string, () => Finding[] | Promise<Finding[]>>;

/** A check that throws is a problem of its own, because its silence would read as an all-clear. The others still run. */
export async function runChecks(checks: Checks, log?: Log): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [name, check] of Object.entries(checks)) {
    try {
      findings.push(...(await check()));
    } catch (error) {
      log?.warn({ check: name, error: loggable(error) }, "a check could not run");
      const code = errorCode(error);
      const detail = `The ${name} check could not run${code ? ` (${code})` : ""}, so trouble there would go unseen.`;
      const remedy =
        "Check that Postgres is not overloaded, and that nothing locks Hookwell's tables. The log has the error.";
      findings.push(problem(name, detail, remedy, { code: "not_checked", about: name, link: "doctor" }));
    }
  }
  return findings;
}

export interface RunningParts {
  sql: Database;
  config?: Config;
  log?: Log;
  /** What `checkQueue` found, which decides some remedies. */
  queue?: Finding;
  /** For a page that has read them already, to show the figures behind its findings. */
  facts?: PipelineFacts;
}

/**
 * Checks every step from a delivery to its finished run. Doctor, the console, alerts and metrics all call it. It needs
 * only Postgres, and is quick enough to repeat every few seconds.
 */
export function checkRunning({ sql, config, log, queue, facts }: RunningParts): Promise<Finding[]> {
  const options = { ...checkOptionsOf(config), queueIsDown: queue?.level === "problem" };
  const checks: Checks = {
    pipeline: async () => judgePipeline(facts ?? (await readPipeline(sql, options)), options),
    refresh: () => checkRefresh(sql, config?.sources ?? []),
    tenants: () => checkUnknownTenants(sql),
    entities: () => checkUnreadableEntities(sql),
    encryption: () => checkMissingKeys(sql),
  };
  return runChecks(checks, log);
}
