import { type Finding, isSetupError, problem, tryRead, warning } from "@hookwell/core";
import { encryptionKeys, loadProject, requireDatabaseUrl, requireServers } from "@hookwell/service";
import type { Command } from "commander";
import { configOption } from "../options.ts";
import { print } from "../print.ts";
import { call } from "./admin-api.ts";
import { DEFINITIONS, describeFailedRuns, describeFindings } from "./definitions.ts";

/** Makes the checks from this process, with whatever config and servers it can find. */
async function diagnoseHere(configFile: string | undefined, adminError: Error): Promise<Finding[]> {
  const [{ diagnose }, { closeDatabase, Keyring, openDatabase }, { Queues }] = await Promise.all([
    import("@hookwell/admin"),
    import("@hookwell/db"),
    import("@hookwell/queue"),
  ]);
  const remedy = "The console and the operator commands need it. The other checks were made from this machine.";
  const findings = [problem("admin", adminError.message, remedy, { code: "admin_unreachable" })];

  async function orFinding<Part>(check: string, find: () => Part | Promise<Part>): Promise<Part | undefined> {
    try {
      return await find();
    } catch (error) {
      if (!isSetupError(error)) throw error;
      findings.push(warning(check, "This could not be checked from here.", error.message, { code: "not_checked" }));
      return undefined;
    }
  }
  const project = await orFinding("config", () => loadProject(configFile));
  // The encryption check reports a key that cannot be read.
  const keyring = project && tryRead(() => new Keyring(encryptionKeys(project)));
  const options = { name: "doctor", connections: 2, timeoutSeconds: 5 };
  const sql = await orFinding("postgres", () => openDatabase(requireDatabaseUrl(), options));
  const queues = sql && (await orFinding("queue", () => new Queues(requireServers().queue, () => {})));
  try {
    return [...findings, ...(await diagnose({ ...project, sql, keyring, queues }))];
  } finally {
    await Promise.all([queues?.close(), sql && closeDatabase(sql)]);
  }
}

/** A finding holds no error message, so those come from the overview. Doctor has already said if admin does not answer. */
async function printErrors(): Promise<void> {
  const overview = await call(DEFINITIONS.overview, {}).catch(() => undefined);
  if (overview) print(false, overview, describeFailedRuns);
}

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("check Postgres, Redis, clocks, secrets and handlers, and say what to do")
    .option("--json", "print JSON")
    .addOption(configOption())
    .action(async ({ json, config }: { json?: boolean; config?: string }) => {
      const findings = await call(DEFINITIONS.doctor, {}).catch((error) => diagnoseHere(config, error));
      print(json, findings, describeFindings);
      if (!json && findings.some(({ code }) => code === "handler_failing")) await printErrors();
      if (findings.some(({ level }) => level === "problem")) process.exitCode = 1;
    });
}
