import type { Command } from "commander";

/** Each flag but `--json`, `--yes` and `--preview` is a field of the request, under its own name. */
export type Flags = { json?: boolean; yes?: boolean } & Record<string, string | undefined>;

export const operatorCommand = (parent: Command, usage: string, description: string) =>
  parent.command(usage).description(description).option("--json", "print JSON");

export const bulkCommand = (parent: Command, usage: string, description: string) =>
  operatorCommand(parent, usage, description)
    .option("--yes", "make the change; without it, only count")
    .option("--preview <id>", "with --yes: change only what that earlier count showed, and only once");

export const listCommand = (parent: Command, usage: string, description: string) =>
  operatorCommand(parent, usage, description)
    .option("--limit <count>", "how many to show, up to 500 (default: 50)")
    .option("--cursor <cursor>", "continue from the previous page");

export const withFilters = (command: Command) =>
  command
    .option("--source <name>", "events of this source")
    .option("--tenant <id>", "of this tenant")
    .option("--type <type>", "of this type, or with a prefix such as 'message.*'")
    .option("--state <state>", "pending, done or dead")
    .option("--ordering <ordering>", "applied, stale or unordered")
    .option("--entity <id>", "about the entity with this id")
    .option("--subject <subject>", "holding this person's data")
    .option("--key <key>", "with this key, which is the provider's id for the event")
    .option("--id <id>", "with this Hookwell event id")
    .option("--since <time>", "received at or after: ISO 8601, or an age such as 6h")
    .option("--until <time>", "received before");
