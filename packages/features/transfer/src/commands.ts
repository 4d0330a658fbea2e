// `events export` and `events import`. Both stream, so a file may be far larger than memory.

import { createReadStream } from "node:fs";
import { type FileHandle, open, rm, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { MAX_EXPORT_LINE_BYTES, MIB, SetupError, splitLines } from "@hookwell/core";
import {
  ALL_TENANTS_FLAG,
  addCounts,
  type Change,
  type Command,
  type CommandLine,
  type Counts,
  type Download,
  describeSummary,
  EVENT_FILTERS,
  flagsOf,
  type Operation,
  safe,
  type Values,
} from "@hookwell/operations";
import { errorCode } from "@hookwell/service";
import { type ImportPreview, type ImportQuery, previewOf } from "./schemas.ts";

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

async function download(cli: CommandLine, filters: Values, target: NodeJS.WritableStream): Promise<Change> {
  const { body, headers } = await cli.request(cli.operation, filters, { hasNoDeadline: true });
  const failure = await pipeline(body ?? [], target, { end: target !== process.stdout }).catch((error) => error);
  // A proxy may end a broken stream as if it were whole, so admin's own record decides.
  const change = await cli.getChange(`${headers.get("hookwell-change")}`);
  if (!failure && change.state === "done") return change;
  const cause = change.notes[0] ?? `The output failed (${errorCode(failure) ?? "no code"}).`;
  throw new SetupError(safe`The export is incomplete. ${cause}`);
}

async function exportToFile(cli: CommandLine, { file, ...filters }: Values): Promise<void> {
  const output = file === undefined || file === "-" ? undefined : { file, handle: await createFile(file) };
  try {
    const { id, summary, notes } = await download(cli, filters, output?.handle.createWriteStream() ?? process.stdout);
    console.error("%s", safe`${summary} Recorded as change ${id}.`);
    for (const note of notes) console.error("%s", safe`${note}`);
  } catch (error) {
    // Half an archive must not pass for a whole one.
    if (output) await rm(output.file, { force: true });
    throw error;
  }
}

export const exportCommand: Command<Download> = {
  usage: "events export",
  description: "write events as NDJSON, oldest first",
  flags: {
    ...flagsOf(EVENT_FILTERS),
    ...ALL_TENANTS_FLAG,
    "--file <file>": "a new file to write to, instead of standard output",
  },
  action: exportToFile,
};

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

type Counting = Operation<ImportQuery, ImportPreview>;

async function previewFile(cli: CommandLine, counting: Counting, file: string, runHandlers: string) {
  let counts: Counts = {};
  const notes = new Set<string>();
  for await (const { body, firstLine } of readParts(file)) {
    const part = await cli.call(counting, { runHandlers, firstLine }, { upload: body });
    counts = addCounts(counts, part.counts);
    for (const note of part.notes) notes.add(note);
  }
  return previewOf(counts, [...notes]);
}

async function importFile(cli: CommandLine<Change>, counting: Counting, { file = "", ...flags }: Values) {
  const runHandlers = String(Boolean(flags.runHandlers));
  if (!cli.yes) return cli.printCount(await previewFile(cli, counting, file, runHandlers), describeSummary);
  // So that a damaged line stops the import before anything is stored. A pipe cannot be read twice.
  const canReadTwice = file !== "-" && (await stat(file).catch(() => undefined))?.isFile() !== false;
  if (canReadTwice) await previewFile(cli, counting, file, runHandlers);

  let change: Change | undefined;
  let reportedAt = Date.now();
  for await (const { body, ...part } of readParts(file)) {
    change = await cli.call(cli.operation, { ...part, runHandlers, change: change?.id }, { upload: body });
    if (!part.more) await cli.follow(change);
    if (!part.more || Date.now() - reportedAt < 2000) continue;
    console.error(`${change.done} events so far…`);
    reportedAt = Date.now();
  }
}

export const importCommand = (counting: Counting): Command<Change> => ({
  usage: "events import",
  description: "store the events of an export",
  flags: {
    "--file <file>": "the output of `events export`, or - for standard input",
    "--run-handlers": "run handlers for the new events; without it, none runs",
    "--yes": "make the change; without it, only check the file and count",
  },
  required: ["file"],
  action: (cli, values) => importFile(cli, counting, values),
});
