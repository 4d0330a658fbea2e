import type { Command } from "commander";
import { bulkChange } from "./changes.ts";
import { bulkCommand, type Flags } from "./options.ts";

export function addSourceCommands(program: Command): void {
  const sources = program.command("sources").description("retire sources");
  bulkCommand(sources, "retire <source>", "forget a source that has left the config, and delete its data").action(
    (source: string, flags: Flags) => bulkChange("/sources/retire", { source }, flags),
  );
}
