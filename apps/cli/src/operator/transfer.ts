// `events export` and `events import`. Both stream, so a file may be far larger than memory.
import { createReadStream } from "node:fs";
import { type FileHandle, open, rm, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Change, ImportPreview } from "@hookwell/admin";
import { MAX_EXPORT_LINE_BYTES, MIB, SetupError, splitLines } from "@hookwell/core";
import { errorCode } from "@hookwell/service";
import type { Command } from "commander";
import { get, getStream, postLines } from "./admin-api.ts";
import { followChange } from "./changes.ts";
import { type Flags, operatorCommand, withFilters } from "./options.ts";
import { print, printError, safe } from "./print.ts";

/** A file is sent in parts, so that each request stays within the size and time limits of admin and of proxies. */
const PART_BYTES = MIB - 64 * 1024;

const LINE_FEED = Buffer.from("\n");

/** The file holds payloads, so only its owner may read it. It never replaces an earlier archive. */
function createFile(file: string): Promise<FileHandle> {
  return open(file, "wx", 0o600).catch((error) => {
    const problem = error.code === "EEXIST" ? "exists already" : `cannot be created (${error.code})`;
    throw new SetupError(`${file} ${problem}. Give --file another name.`);
  });
}

async function download(filters: Flags, target: NodeJS.WritableStream): Promise<Change> {
  const { body, headers } = await getStream("/events/export", filters);
  const failure = await pipeline(body ?? [], target, { end: target !== process.stdout }).catch((error) => error);
  // A proxy may end a broken stream as if it were whole, so admin's own record decides.
  const change = await get<Change>(`/changes/${headers.get("hookwell-change")}`);
  if (!failure && change.state === "done") return change;
  const cause = change.notes[0] ?? `The output failed (${errorCode(failure) ?? "no code"}).`;
  throw new SetupError(safe`The export is incomplete. ${cause}`);
}

async function exportEvents({ file, ...filters }: Flags): Promise<void> {
  const output = file === undefined || file === "-" ? undefined : { file, handle: await createFile(file) };
  try {
    const { id, summary } = await download(filters, output?.handle.createWriteStream() ?? process.stdout);
    printError(safe`${summary} Recorded as change ${id}.`);
  } catch (error) {
    // Half an archive must not pass for a whole one.
    if (output) await rm(output.file, { force: true });
    throw error;
  }
}

/** The file as groups of whole lines. The last group has `more: false`, and is empty for an empty file. */
async function* readParts(file: string) {
  let lines: Buffer[] = [];
  let [bytes, firstLine] = [0, 1];
  try {
    for await (const line of splitLines(file === "-" ? process.stdin : createReadStream(file), MAX_EXPORT_LINE_BYTES)) {
      if (bytes > 0 && bytes + line.length > PART_BYTES) {
        yield { body: Buffer.concat(lines), firstLine, more: true };
        [lines, bytes, firstLine] = [[], 0, firstLine + lines.length / 2];
      }
      lines.push(line, LINE_FEED);
      bytes += line.length + 1;
    }
  } catch (error) {
    throw new SetupError(
      `${file} cannot be read (${errorCode(error)}). Give --file the output of \`hookwell events export\`.`,
    );
  }
  yield { body: Buffer.concat(lines), firstLine, more: false };
}

async function previewFile(file: string, runHandlers: boolean): Promise<ImportPreview> {
  const counts: ImportPreview["counts"] = {};
  const notes = new Set<string>();
  for await (const { body, firstLine } of readParts(file)) {
    const part = await postLines<ImportPreview>("/events/import/preview", { runHandlers, firstLine }, body);
    for (const [name, count] of Object.entries(part.counts)) counts[name] = (counts[name] ?? 0) + count;
    for (const note of part.notes) notes.add(note);
  }
  const { imported = 0, duplicate = 0 } = counts;
  const [events, stored] = [imported, duplicate].map((count) => count.toLocaleString("en-US"));
  const summary = `Import ${events} event${imported === 1 ? "" : "s"}; ${stored} ${duplicate === 1 ? "is" : "are"} stored already.`;
  return { count: imported, summary, counts, notes: [...notes] };
}

async function importEvents({ file = "", json, yes, ...flags }: Flags): Promise<void> {
  const runHandlers = Boolean(flags.runHandlers);
  if (!yes) {
    print(json, await previewFile(file, runHandlers), ({ summary, notes }) =>
      [summary, ...notes].map((line) => safe`${line}`),
    );
    (json ? console.error : console.log)("Nothing was changed. Add --yes to go ahead.");
    return;
  }
  // So that a damaged line stops the import before anything is stored. A pipe cannot be read twice.
  const canReadTwice = file !== "-" && (await stat(file).catch(() => undefined))?.isFile() !== false;
  if (canReadTwice) await previewFile(file, runHandlers);

  let change: Change | undefined;
  let reportedAt = Date.now();
  for await (const { body, ...part } of readParts(file)) {
    change = await postLines<Change>("/events/import", { ...part, runHandlers, change: change?.id }, body);
    if (!part.more) await followChange(change, json);
    if (!part.more || Date.now() - reportedAt < 2000) continue;
    printError(`${change.done} events so far…`);
    reportedAt = Date.now();
  }
}

export function addTransferCommands(events: Command): void {
  withFilters(events.command("export").description("write events as NDJSON, oldest first"))
    .option("--file <file>", "a new file to write to, instead of standard output")
    .action(exportEvents);

  operatorCommand(events, "import", "store the events of an export")
    .requiredOption("--file <file>", "the output of `events export`, or - for standard input")
    .option("--run-handlers", "run handlers for the new events; without it, none runs")
    .option("--yes", "make the change; without it, only check the file and count")
    .action(importEvents);
}
