import { checkAlerts } from "@hookwell/alerts";
import { checkPostgres, checkQueue, checkRunning, type PipelineFacts, runChecks } from "@hookwell/checks";
import { type Finding, warning } from "@hookwell/core";
import { checkEncryption } from "@hookwell/encryption";
import { defineOperation, type Parts, safe } from "@hookwell/operations";
import { checkReindex } from "@hookwell/reindex";
import { z } from "zod";
import { finding } from "../schemas/overview.ts";
import { checkSecrets } from "./secrets.ts";
import { checkSubscriptions } from "./subscriptions.ts";

const NEEDS_POSTGRES = warning(
  "pipeline",
  "Ingest, workers and handlers were not checked, because that needs Postgres.",
  "Fix Postgres, and check again.",
  {
    code: "not_checked",
  },
);

/** Runs every check. It uses only the parts that it is given, so that the command line can still help if admin is unreachable. */
export async function diagnose(parts: Partial<Parts>, facts?: PipelineFacts): Promise<Finding[]> {
  const { sql, keyring, queues, config, log, directory = "." } = parts;
  const [postgres, queue] = await Promise.all([sql && checkPostgres(sql), queues && checkQueue(queues)]);
  const secrets = () => (config?.sources ?? []).flatMap((source) => checkSecrets(source, directory));
  const first = [...(postgres?.findings ?? []), ...(queue ? [queue] : []), ...(await runChecks({ secrets }, log))];
  if (!sql || !postgres?.usable) return [...first, NEEDS_POSTGRES];

  const running = await checkRunning({ sql, config, log, queue, facts });
  const further = await runChecks(
    {
      encryption: () => (config ? checkEncryption(sql, config, directory) : []),
      subscriptions: () => checkSubscriptions(sql),
      reindex: () => (config && keyring ? checkReindex(sql, keyring, config.sources) : []),
      alerts: () => (config?.alerts ? checkAlerts(sql, config) : []),
    },
    log,
  );
  // With the config, the encryption check can say more about a missing key.
  const isRepeated = ({ code, about }: Finding) =>
    about !== null && further.some((one) => one.code === code && one.about === about);
  return [...first, ...running.filter((one) => !isRepeated(one)), ...further];
}

/** With no worker at all, these only repeat that for each handler and source. */
const FOLLOWS_FROM_NO_WORKER = ["handler_unserved", "dispatch_backlog"];

/** Returns what is not ok, worst first. */
export function whatNeedsAttention(findings: readonly Finding[]): Finding[] {
  const repeats = findings.some(({ code }) => code === "no_worker") ? FOLLOWS_FROM_NO_WORKER : [];
  return ["problem", "warning"].flatMap((wanted) =>
    findings.filter(({ level, code }) => level === wanted && !repeats.includes(code)),
  );
}

export const describeFindings = (findings: Finding[]) =>
  findings.flatMap(({ check, level, detail, remedy }) => [
    safe`${level.padEnd(8)} ${check.padEnd(11)} ${detail}`,
    ...(remedy ? [safe`${" ".repeat(20)} ${remedy}`] : []),
  ]);

/** Its command is written by hand, in apps/cli, because it must also work when admin does not answer. */
export const doctor = defineOperation({
  role: "viewer",
  route: "GET /doctor",
  summary: "Check the installation",
  input: z.object({}),
  output: z.array(finding),
  run: (parts) => diagnose(parts),
});
