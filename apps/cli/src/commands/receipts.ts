import type { Dialect } from "@hookwell/core";
import { type Command, Option } from "commander";

export function addReceiptsCommand(program: Command): void {
  const dialect = new Option("--dialect <dialect>", "the app's database; MariaDB's is mysql");
  program
    .command("receipts")
    .description("the table that Hookwell keeps in the app's own database")
    .command("sql")
    .description("print the statements that create it, for the app's own migrations")
    .addOption(dialect.choices(["postgres", "mysql"]).makeOptionMandatory())
    .action(async (options: { dialect: Dialect }) => {
      const { DIALECTS } = await import("@hookwell/tx");
      for (const statement of DIALECTS[options.dialect].createTable) console.log(`${statement};`);
    });
}
