// Makes a command of each operation that describes one.

import type {
  AnyChange,
  Change,
  CommandLine,
  DefinedOperation,
  Command as Described,
  Values,
} from "@hookwell/operations";
import { type Command, Option } from "commander";
import { print } from "../print.ts";
import { call, nameAdmin, request } from "./admin-api.ts";
import { type CommonFlags, followChange, getChange, makeChange, printCount } from "./changes.ts";
import { COMMAND_GROUPS, DEFINITIONS } from "./definitions.ts";
import { addDoctorCommand } from "./doctor.ts";

const JSON_FLAGS = { "--json": "print JSON" };

const PAGING_FLAGS = {
  "--limit <count>": "how many to show, up to 500 (default: 50)",
  "--cursor <cursor>": "continue from the previous page",
};

const CONFIRMING_FLAGS = {
  "--yes": "make the change; without it, only count",
  "--preview <id>": "with --yes: change only what that earlier count showed, and only once",
};

type Definition = DefinedOperation | AnyChange;

const operationOf = (definition: Definition) =>
  ("steps" in definition ? definition.steps.start : definition) as CommandLine["operation"];

function optionsOf(definition: Definition, { flags, required = [], repeatable = [] }: Described): Option[] {
  const { input, output } = operationOf(definition);
  const all = {
    ...(!("mediaType" in output) && JSON_FLAGS),
    ...("cursor" in input.shape && PAGING_FLAGS),
    ...("steps" in definition && definition.steps.preview.route && CONFIRMING_FLAGS),
    ...flags,
  };
  return Object.entries(all).map(([flag, help]) => {
    const option = new Option(flag, help);
    const field = option.attributeName();
    if (repeatable.includes(field))
      option.argParser<string | string[]>((value, before) => (before === undefined ? value : [before, value].flat()));
    return option.makeOptionMandatory(
      required.includes(field) || input.shape[field]?.safeParse(undefined).success === false,
    );
  });
}

function commandLineOf(definition: Definition, described: Described, flags: CommonFlags): CommandLine {
  const { json, yes = false } = flags;
  const operation = operationOf(definition);
  async function run(values: Values) {
    if ("steps" in definition) return makeChange(definition, values, flags);
    const result = await call(operation, values);
    print(json, result, () => described.print?.(result) ?? [JSON.stringify(result)]);
    return result;
  }
  return {
    operation,
    yes,
    run,
    call,
    request,
    getChange,
    follow: (change: Change) => followChange(change, json),
    printCount: (count, describe) => printCount(json, count, describe),
  };
}

function addCommand(parent: Command, usage: string, definition: Definition, described: Described): void {
  const command = parent.command(usage).description(described.description);
  if (described.details) command.addHelpText("after", `\n${described.details}`);
  for (const option of optionsOf(definition, described)) command.addOption(option);
  command.action(async () => {
    const fields = described.argumentFields ?? command.registeredArguments.map((argument) => argument.name());
    const { json, yes, preview, ...flags } = command.opts();
    const values = { ...Object.fromEntries(fields.map((field, at) => [field, command.args[at]])), ...flags };
    const cli = commandLineOf(definition, described, { json, yes, preview });
    // Every change needs an operator, and so does an export.
    if (cli.operation.role === "operator") await nameAdmin();
    await (described.action ? described.action(cli, values) : cli.run(values));
  });
}

export function addOperatorCommands(program: Command): void {
  const groups = new Map(
    Object.entries(COMMAND_GROUPS).map(([name, description]) => [name, program.command(name).description(description)]),
  );
  for (const definition of Object.values<Definition>(DEFINITIONS)) {
    const described: Described | undefined = definition.command;
    if (!described) continue;
    const [first = "", ...rest] = described.usage.split(" ");
    const group = groups.get(first);
    addCommand(group ?? program, group ? rest.join(" ") : described.usage, definition, described);
  }
  addDoctorCommand(program);
}
