import { findDatabaseUrl } from "@hookwell/service";
import { type Command, Option } from "commander";
import { nameDatabase } from "../name-database.ts";
import { configOption, hostOption, portOption } from "../options.ts";

// Taken before .env is read into it, so that dev can read .env again.
const shellEnv = { ...process.env };

export function addDevCommands(program: Command): void {
  program
    .command("init")
    .description("write a starter config and its secrets; nothing is overwritten")
    .action(async () => {
      const { initProject } = await import("@hookwell/local");
      console.log(`${initProject().join("\n")}

Next:
  npx hookwell dev         run everything on this machine
  npx hookwell send kyc    in another terminal, sign and post a sample event`);
    });

  program
    .command("dev")
    .description("run everything, on private servers unless DATABASE_URL is set")
    .addOption(configOption())
    .addOption(portOption("--port", "the port for deliveries").env("PORT").default(3000))
    .addOption(portOption("--admin-port", "the console's port").default(3001))
    .addOption(hostOption("the address of both ports").default("127.0.0.1"))
    .addOption(new Option("--data-dir <folder>", "where the private servers keep their data").default(".hookwell"))
    .action(async (flags) => {
      const databaseUrl = findDatabaseUrl();
      if (databaseUrl) await nameDatabase(databaseUrl);
      const { runDev } = await import("@hookwell/local");
      await runDev({ ...flags, shellEnv });
    });
}
