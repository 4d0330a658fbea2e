import { readFileSync } from "node:fs";
import { isSetupError } from "@hookwell/core";
import { loadDotEnv } from "@hookwell/service";
import { Command, CommanderError } from "commander";
import { addAlertCommands } from "./commands/alerts.ts";
import { addDeploymentCommands } from "./commands/deployments.ts";
import { addDevCommands } from "./commands/dev.ts";
import { addDrillCommand } from "./commands/drill.ts";
import { addMigrateCommand } from "./commands/migrate.ts";
import { addReceiptsCommand } from "./commands/receipts.ts";
import { addSendCommand } from "./commands/send.ts";

// This file runs from dist/lib.
const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));

async function createProgram(firstWord: string | undefined): Promise<Command> {
  const program = new Command("hookwell")
    .description("Receive webhooks: nothing lost, nothing doubled, nothing stale.")
    .version(version, "--version", "print the version")
    .showHelpAfterError("Add --help for the usage.")
    .exitOverride();

  await addDevCommands(program, firstWord);
  addMigrateCommand(program);
  addReceiptsCommand(program);
  addDeploymentCommands(program);
  addSendCommand(program);
  addDrillCommand(program);
  // The commands above start without loading the operations.
  if (program.commands.some((command) => command.name() === firstWord)) return program;
  (await import("./operator/add-commands.ts")).addOperatorCommands(program);
  addAlertCommands(program);
  return program;
}

/** Runs one command and returns its exit code. The tests call this many times in one process. */
export async function runCommandLine(args: string[]): Promise<number> {
  try {
    loadDotEnv();
    // Templates often leave these blank, and an empty host would mean every interface.
    for (const name of ["PORT", "HOST"]) if (!process.env[name]?.trim()) delete process.env[name];
    await (await createProgram(args[0])).parseAsync(args, { from: "user" });
    return Number(process.exitCode ?? 0);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    console.error(isSetupError(error) ? error.message : error);
    return 1;
  }
}
