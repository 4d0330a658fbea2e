import { readFileSync } from "node:fs";
import type { BodyView, EventDetail, EventPage, EventSummary, Run } from "@hookwell/admin";
import { SetupError } from "@hookwell/core";
import type { Command } from "commander";
import { get, getBytes } from "./admin-api.ts";
import { bulkChange } from "./changes.ts";
import { bulkCommand, type Flags, listCommand, operatorCommand, withFilters } from "./options.ts";
import {
  awaitingDispatchNote,
  block,
  headerSection,
  pageTable,
  print,
  safe,
  section,
  table,
  toSeconds,
} from "./print.ts";
import { addTransferCommands } from "./transfer.ts";

const entityText = ({ entity }: EventSummary) => entity && `${entity.kind} ${entity.id}: ${entity.status ?? "-"}`;

function describeEvents({ since, until, pendingWithDeadRun, awaitingDispatch, ...page }: EventPage): string[] {
  // An age such as 1h would mean a later time on the next page.
  const next =
    page.next && [page.next, since && `--since ${since}`, until && `--until ${until}`].filter(Boolean).join(" ");
  const head = ["ID", "RECEIVED", "SOURCE", "TENANT", "TYPE", "KEY", "STATE", "ORDERING", "ENTITY"];
  return [
    ...pageTable({ ...page, next }, "No event matches.", head, (event) => [
      event.id,
      toSeconds(event.receivedAt),
      event.source,
      event.tenant,
      event.type,
      event.key,
      event.state,
      event.ordering,
      entityText(event),
    ]),
    ...(pendingWithDeadRun
      ? ["", `Pending events that have a dead run too: ${pendingWithDeadRun}. Use --dead-in '*' instead of --state.`]
      : []),
    ...awaitingDispatchNote(awaitingDispatch),
  ];
}

function describeRun({ id, handler, state, attempts, replay, nextAttemptAt, failures }: Run): string[] {
  const remarks = [
    `${attempts} attempt${attempts === 1 ? "" : "s"}`,
    replay && "replay",
    nextAttemptAt && `due ${toSeconds(nextAttemptAt)}`,
  ];
  return [
    safe`  ${handler}: ${state} (run ${id}, ${remarks.filter(Boolean).join(", ")})`,
    ...failures.flatMap(({ attempt, at, error }) => [
      `    attempt ${attempt} failed at ${toSeconds(at)}`,
      ...block(error, "      "),
    ]),
  ];
}

function describeBody(body: BodyView | null): string[] {
  if (!body) return ["", "It has no body: it was pruned, erased or seeded."];
  const remarks = [
    `${body.bytes} bytes`,
    body.gzip && "gzip",
    body.format === "binary" && (body.pretty === null ? "binary, in base64" : "not valid UTF-8"),
    body.truncated && "cut short; --raw gives all",
  ];
  return section(`Body (${remarks.filter(Boolean).join(", ")})`, block(body.pretty ?? body.raw));
}

function describeEvent(event: EventDetail): string[] {
  const facts = [
    ["Event", event.id],
    ["Source", event.source],
    ["Tenant", event.tenant],
    ["Type", event.type],
    ["Key", event.key],
    ["Received", event.receivedAt],
    ["Origin", event.origin],
    ["Duplicates", event.duplicates],
    ["State", event.state],
    ["Subject", event.subject],
    ["Entity", entityText(event)],
    ["Scope", event.entity?.scope ?? null],
    ["Changed at", event.entity?.changedAt ?? null],
    ["Ordering", event.ordering && `${event.ordering}. ${event.why}`],
  ];
  return [
    ...table(facts.filter(([, value]) => value !== null)),
    ...section("Runs", event.runs.flatMap(describeRun)),
    ...(event.hidden
      ? ["", "Only operators can see the headers and the body."]
      : [...headerSection(event.headers), ...describeBody(event.body)]),
  ];
}

async function printRawBody(path: string): Promise<void> {
  const bytes = await getBytes(`${path}/body`);
  process.stdout.write(process.stdout.isTTY ? `${block(bytes.toString(), "").join("\n")}\n` : bytes);
}

function readText(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    throw new SetupError(
      `${file} cannot be read (${(error as NodeJS.ErrnoException).code}). Check the path after --keys.`,
    );
  }
}

/** Admin finds the keys in the text. */
function readKeyFile(file: string): string {
  const text = readText(file);
  if (text.includes("\0")) throw new SetupError(`${file} is not UTF-8 text. Save it as CSV UTF-8.`);
  return text;
}

export function addEventCommands(program: Command): void {
  const events = program.command("events").description("find, export or import events, or mark keys as handled");

  withFilters(listCommand(events, "list", "list events, newest first"))
    .option("--dead-in <handler>", "with a dead run of this handler, or with '*' of any handler")
    .option("--error-group <group>", "with --dead-in, in this group of `hookwell dead-runs`")
    .action(async ({ json, ...query }: Flags) => print(json, await get<EventPage>("/events", query), describeEvents));

  operatorCommand(events, "show <id>", "show an event with its runs, headers and body")
    .option("--raw", "print only the body; to a file or pipe, byte for byte")
    .action(async (id: string, { json, raw }: Flags) => {
      const path = `/events/${encodeURIComponent(id)}`;
      return raw ? printRawBody(path) : print(json, await get<EventDetail>(path), describeEvent);
    });

  bulkCommand(events, "seed", "mark keys that an earlier receiver has handled, so that they arrive as duplicates")
    .requiredOption("--source <name>", "the source")
    .option("--tenant <id>", "whose keys they are, if each tenant has its own secret")
    .requiredOption("--keys <file>", "a CSV file, or a file with one key on each line")
    .option("--column <name>", "the CSV file's column of keys, by its name or its number")
    .action(({ source, tenant, column, keys = "", ...flags }: Flags) =>
      bulkChange("/events/seed", { source, tenant, column, file: readKeyFile(keys) }, flags),
    );

  addTransferCommands(events);
}
