import type { Finding } from "@hookwell/admin";
import { isSetupError } from "@hookwell/core";
import { loadProject, requireDatabaseUrl, requireServers } from "@hookwell/service";
import type { Command } from "commander";
import { configOption } from "../options.ts";
import { get } from "./admin-api.ts";
import { type Flags, operatorCommand } from "./options.ts";
import { print, safe } from "./print.ts";

/** Makes the checks from this process, with whatever config and servers it can find. */
async function diagnoseHere(configFile: string | undefined, adminError: Error): Promise<Finding[]> {
  const [{ diagnose }, { closeDatabase, openDatabase }, { Queues }] = await Promise.all([
    import("@hookwell/admin"),
    import("@hookwell/db"),
    import("@hookwell/queue"),
  ]);
  const remedy = "The console and the operator commands need it. The other checks were made from this machine.";
  const findings: Finding[] = [{ check: "admin", level: "problem", detail: adminError.message, remedy }];

  async function orFinding<Part>(check: string, find: () => Part | Promise<Part>): Promise<Part | undefined> {
    try {
      return await find();
    } catch (error) {
      if (!isSetupError(error)) throw error;
      findings.push({ check, level: "warning", detail: "This could not be checked from here.", remedy: error.message });
      return undefined;
    }
  }
  const project = await orFinding("config", () => loadProject(configFile));
  const url = await orFinding("postgres", requireDatabaseUrl);
  const servers = url && (await orFinding("queue", requireServers));
  const sql = url ? openDatabase(url, { name: "doctor", connections: 2, timeoutSeconds: 5 }) : undefined;
  const queues = servers ? new Queues(servers.queue, () => {}) : undefined;
  try {
    return [...findings, ...(await diagnose({ ...project, sql, queues }))];
  } finally {
    await Promise.all([queues?.close(), sql && closeDatabase(sql)]);
  }
}

const describe = (findings: Finding[]) =>
  findings.flatMap(({ check, level, detail, remedy }) => [
    safe`${level.padEnd(8)} ${check.padEnd(11)} ${detail}`,
    ...(remedy ? [safe`${" ".repeat(20)} ${remedy}`] : []),
  ]);

export function addDoctorCommand(program: Command): void {
  operatorCommand(program, "doctor", "check Postgres, Redis, clocks, secrets and handlers, and say what to do")
    .addOption(configOption())
    .action(async ({ json, config }: Flags) => {
      const findings = await get<Finding[]>("/doctor").catch((error) => diagnoseHere(config, error));
      print(json, findings, describe);
      if (findings.some(({ level }) => level === "problem")) process.exitCode = 1;
    });
}
