// Checks a line that looks like a stack frame against the code on disk, because it may be a part of a payload.
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { MIB, tryRead } from "@hookwell/core";

const FRAME = /^at (?:async )?(?:([^()]+) \()?(.+\.[cm]?[jt]sx?)(?:\?[^:]*)?:(\d+):(\d+)\)?$/;
const MAX_FRAME_LENGTH = 1000;
const MAX_SCRIPT_BYTES = 20 * MIB;
const MAX_SCRIPTS = 200;

/** V8 adds these to the names of functions. */
const ENGINE_WORDS = ["anonymous", "as", "new", "Array", "Function", "Module", "Object"];

interface Script {
  lines: number;
  length: number;
  words: ReadonlySet<string>;
}

const scripts = new Map<string, Script>();

const wordsOf = (text: string) => text.match(/[\w$]+/g) ?? [];

function readScript(path: string): Script | undefined {
  if (scripts.has(path)) return scripts.get(path);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_SCRIPT_BYTES) return undefined;
  const text = readFileSync(path, "utf8");
  const words = new Set([...ENGINE_WORDS, ...wordsOf(text)]);
  if (scripts.size >= MAX_SCRIPTS) scripts.clear();
  return scripts.set(path, { lines: text.split("\n").length, length: text.length, words }).get(path);
}

/** A path that is not in its shortest form could carry any text, and one that starts with two slashes names a host. */
function localPathOf(location: string): string | undefined {
  const path = location.startsWith("file:///") ? resolve(fileURLToPath(location)) : location;
  return path === resolve(path) && !/^[\\/]{2}/.test(path) ? path : undefined;
}

/** Returns the frame if it is a place in a script. It keeps the function's name only if the script has those words. */
export function confirmFrame(frame: string): string | undefined {
  const [, name, location, line, column] = (frame.length <= MAX_FRAME_LENGTH && FRAME.exec(frame)) || [];
  const path = location && tryRead(() => localPathOf(location));
  const script = path && tryRead(() => readScript(path));
  if (!script || Number(line) > script.lines || Number(column) > script.length) return undefined;
  const place = `${path}:${Number(line)}:${Number(column)}`;
  const isNamed = name && /^[\w$.#<>[\] ]+$/.test(name) && wordsOf(name).every((word) => script.words.has(word));
  return isNamed ? `at ${name} (${place})` : `at ${place}`;
}
