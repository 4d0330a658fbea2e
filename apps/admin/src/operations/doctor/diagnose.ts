import { checkAlerts } from "@hookwell/alerts";
import { checkPostgres, checkQueue, readPipeline } from "@hookwell/checks";
import type { Finding } from "@hookwell/core";
import { checkEncryption } from "@hookwell/encryption";
import { defineOperation, type Parts, safe } from "@hookwell/operations";
import { checkRefresh } from "@hookwell/refresh";
import { checkReindex } from "@hookwell/reindex";
import { z } from "zod";
import { finding } from "../schemas/overview.ts";
import { judgeForConfig } from "./attention.ts";
import { checkSecrets } from "./secrets.ts";
import { checkSubscriptions } from "./subscriptions.ts";
import { checkUnknownTenants } from "./unknown-tenants.ts";

/** Checks only the parts that it is given, so that the command line can still help if admin is unreachable. */
export async function diagnose({ sql, keyring, queues, config, directory = "." }: Partial<Parts>): Promise<Finding[]> {
  const [postgres, queue] = await Promise.all([sql && checkPostgres(sql), queues && checkQueue(queues)]);
  const sources = config?.sources.map((source) => source.name) ?? [];
  return [
    ...(postgres?.findings ?? []),
    ...(queue ? [queue] : []),
    ...(config?.sources ?? []).flatMap((source) => checkSecrets(source, directory)),
    ...(sql && postgres?.usable ? judgeForConfig(await readPipeline(sql, sources), config, queue) : []),
    ...(sql && postgres?.usable && config ? await checkEncryption(sql, config, directory) : []),
    ...(sql && postgres?.usable ? await checkSubscriptions(sql) : []),
    ...(sql && postgres?.usable ? await checkUnknownTenants(sql) : []),
    ...(sql && postgres?.usable && config && keyring ? await checkReindex(sql, keyring, config.sources) : []),
    ...(sql && postgres?.usable && config?.alerts ? await checkAlerts(sql) : []),
    ...(sql && postgres?.usable && config ? await checkRefresh(sql, config.sources) : []),
  ];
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
