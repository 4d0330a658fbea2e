import { readFileSync } from "node:fs";
import type { BodyView, EventDetail, EventSummary, Page, Run } from "@hookwell/admin";
import { SetupError } from "@hookwell/core";
import type { Command } from "commander";
import { get, getBytes } from "./admin-api.ts";
import { bulkChange } from "./changes.ts";
import { bulkCommand, type Flags, listCommand, operatorCommand, withFilters } from "./options.ts";
import { block, headerSection, pageTable, print, safe, section, table, toSeconds } from "./print.ts";

const entityText = ({ entity }: EventSummary) => entity && `${entity.kind} ${entity.id}: ${entity.status ?? "-"}`;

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
    body.format === "binary" && "binary, in base64",
    body.truncated && "cut short; --raw gives all",
  ];
  return section(`Body (${remarks.filter(Boolean).join(", ")})`, block(body.pretty ?? body.raw));
}

function describeEvent(event: EventDetail): string[] {
  const facts = [
    ["Event", event.id],
    ["Source", event.source],
    ["Type", event.type],
    ["Key", event.key],
    ["Received", event.receivedAt],
    ["Duplicates", event.duplicates],
    ["State", event.state],
    ["Subject", event.subject],
    ["Entity", entityText(event)],
    ["Changed at", event.entity?.changedAt ?? null],
    ["Ordering", event.ordering && `${event.ordering}. ${event.why}`],
  ];
  return [
    ...table(facts.filter(([, value]) => value !== null)),
    ...section("Runs", event.runs.flatMap(describeRun)),
    ...headerSection(event.headers),
    ...describeBody(event.body),
  ];
}

async function printRawBody(path: string): Promise<void> {
  const bytes = await getBytes(`${path}/body`);
  process.stdout.write(process.stdout.isTTY ? `${block(bytes.toString(), "").join("\n")}\n` : bytes);
}

function readKeys(file: string): string[] {
  try {
    const lines = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)).split(/[\r\n]+/);
    return lines.map((line) => line.trim()).filter((line) => line !== "");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const problem = code === "ERR_ENCODING_INVALID_ENCODED_DATA" ? "is not UTF-8" : `cannot be read (${code})`;
    throw new SetupError(`${file} ${problem}. Give --keys a UTF-8 text file with one key on each line.`);
  }
}

export function addEventCommands(program: Command): void {
  const events = program.command("events").description("find events, or mark keys as handled");

  withFilters(listCommand(events, "list", "list events, newest first")).action(async ({ json, ...query }: Flags) =>
    print(json, await get<Page<EventSummary>>("/events", query), (page) =>
      pageTable(
        page,
        "No event matches.",
        ["ID", "RECEIVED", "SOURCE", "TYPE", "KEY", "STATE", "ORDERING", "ENTITY"],
        (event) => [
          event.id,
          toSeconds(event.receivedAt),
          event.source,
          event.type,
          event.key,
          event.state,
          event.ordering,
          entityText(event),
        ],
      ),
    ),
  );

  operatorCommand(events, "show <id>", "show an event with its runs, headers and body")
    .option("--raw", "print only the body; to a file or pipe, byte for byte")
    .action(async (id: string, { json, raw }: Flags) => {
      const path = `/events/${encodeURIComponent(id)}`;
      return raw ? printRawBody(path) : print(json, await get<EventDetail>(path), describeEvent);
    });

  bulkCommand(events, "seed", "mark keys that an earlier receiver has handled, so that they arrive as duplicates")
    .requiredOption("--source <name>", "the source")
    .requiredOption("--keys <file>", "a file with one key on each line")
    .action(({ source, keys = "", ...flags }: Flags) =>
      bulkChange("/events/seed", { source, keys: readKeys(keys) }, flags),
    );
}
