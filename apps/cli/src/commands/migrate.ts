import { isSetupError, SetupError } from "@hookwell/core";
import { findQueueBackend, requireDatabaseUrl, traceError } from "@hookwell/service";
import type { Command } from "commander";
import { nameDatabase } from "../name-database.ts";
import { configOption } from "../options.ts";

export function addMigrateCommand(program: Command): void {
  program
    .command("migrate")
    .description("create or update Hookwell's tables; safe to run many times and at once")
    // Accepted and unused, so that one set of flags serves every command of a deployment.
    .addOption(configOption().hideHelp())
    .action(async () => {
      const databaseUrl = requireDatabaseUrl();
      await nameDatabase(databaseUrl);
      const { migrateAll } = await import("@hookwell/local");
      const { applied, postponed } = await migrateAll(databaseUrl, findQueueBackend()).catch((error) => {
        if (isSetupError(error)) throw error;
        // Only an error from Postgres has a severity, and then the URL has worked.
        const remedy = error.severity
          ? "Fix that, and run it again: it continues where it stopped."
          : "Check DATABASE_URL.";
        throw new SetupError(`Migration failed: ${error.message || traceError(error).code}. ${remedy}`);
      });
      console.log(applied === 0 ? "The database is up to date." : `Applied ${applied} migration(s).`);
      for (const reason of postponed)
        console.log(`One step was left for later, and this release works without it. ${reason}`);
    });
}
