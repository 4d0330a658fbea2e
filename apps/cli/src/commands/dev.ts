import { terminalText } from "@hookwell/core";
import { findDatabaseUrl } from "@hookwell/service";
import { type Command, Option } from "commander";
import { nameDatabase } from "../name-database.ts";
import { configOption, hostOption, portOption } from "../options.ts";

// Taken before .env is read into it, so that dev can read .env again.
const shellEnv = { ...process.env };

const ABOUT_DEV = `It migrates first, and reloads when you save the config. On its private servers,
it retires a handler that you remove, and cancels that handler's unfinished runs.
On a machine with no Redis, it keeps the queue in Postgres.`;

export async function addDevCommands(program: Command, firstWord: string | undefined): Promise<void> {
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

  // The filters come with the operations, which the other commands here start without.
  const isAsked = firstWord === "dev" || firstWord === "help";
  const filters = isAsked ? (await import("../operator/filter-options.ts")).filterOptions() : [];
  const dev = program
    .command("dev")
    .description("run everything, on private servers unless DATABASE_URL is set")
    .addHelpText("after", `\n${ABOUT_DEV}`)
    .addOption(configOption())
    .addOption(portOption("--port", "the port for deliveries").env("PORT").default(3000))
    .addOption(portOption("--admin-port", "the console's port").default(3001))
    .addOption(hostOption("the address of both ports").default("127.0.0.1"))
    .addOption(new Option("--data-dir <folder>", "where the private servers keep their data").default(".hookwell"))
    .option("--follow <url>", "copy new events from this admin, and run the handlers on them (HOOKWELL_FOLLOW_TOKEN)");
  for (const option of filters) dev.addOption(option.helpGroup("With --follow, only:"));
  dev.action(async ({ config, port, adminPort, host, dataDir, follow: url, ...given }) => {
    const { readFollowTarget, runDev } = await import("@hookwell/local");
    const stray = url === undefined && filters.find((option) => option.attributeName() in given);
    if (stray) dev.error(`${stray.long} can have no effect without --follow.`, { exitCode: 2 });
    const follow = url === undefined ? undefined : readFollowTarget(url, given);
    if (follow && "problem" in follow) return dev.error(terminalText(follow.problem), { exitCode: 2 });
    const databaseUrl = findDatabaseUrl();
    if (databaseUrl) await nameDatabase(databaseUrl);
    await runDev({ config, port, adminPort, host, dataDir, follow, shellEnv });
  });
}
