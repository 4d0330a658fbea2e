import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { isSetupError, SetupError } from "@hookwell/core";
import { parse } from "dotenv";

const notUtf8 = (path: string) => new SetupError(`${path} is not UTF-8 text. Save it as UTF-8.`);

function readDotEnv(): string {
  // A folder of this name is usually a Python environment.
  if (statSync(".env", { throwIfNoEntry: false })?.isDirectory() ?? true) return "";
  const text = readFileSync(".env", "utf8");
  // UTF-16, which Windows PowerShell writes, would parse as a file with no variables.
  if (text.includes("\0")) throw notUtf8(".env");
  return text;
}

/** Reads `.env` in the working directory, if there is one. Variables that are already set win. */
export function loadDotEnv(): void {
  const text = readDotEnv();
  // A shell keeps a # inside a value, so whoever wrote one is unlikely to have meant a comment.
  for (const [, name] of text.matchAll(/^\s*(?:export +)?(\w+) *= *[^\s"'`#]+#/gm)) {
    console.error(`In .env, the value of ${name} ends at its #, which starts a comment. Put the value in quotes.`);
  }
  for (const [name, value] of Object.entries(parse(text))) process.env[name] ??= value;
}

export const isInDotEnv = (name: string): boolean => Boolean(parse(readDotEnv())[name]?.trim());

/** Text from a file as an editor saves it: without its byte order mark or the white space around it. */
export function readTrimmed(path: string): string {
  const bytes = readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0)) throw notUtf8(path);
  return bytes.toString().trim();
}

/** A variable, or the content of the file that the same name with `_FILE` gives. Empty counts as unset. */
export function readSetting(name: string): string | undefined {
  const file = process.env[`${name}_FILE`];
  try {
    return process.env[name]?.trim() || (file && readTrimmed(file)) || undefined;
  } catch (error) {
    if (isSetupError(error)) throw error;
    throw new SetupError(`${name}_FILE names ${file}, which cannot be read. Check the path and its permissions.`);
  }
}

function readUrl(name: string, schemes: string[]): string | undefined {
  for (const variable of [`HOOKWELL_${name}`, name]) {
    const url = readSetting(variable);
    if (url === undefined) continue;
    if (schemes.some((scheme) => url.startsWith(`${scheme}://`))) return url;
    throw new SetupError(`${variable} must be a URL that starts with ${schemes[0]}://.`);
  }
  return undefined;
}

export const findDatabaseUrl = () => readUrl("DATABASE_URL", ["postgres", "postgresql"]);
export const findRedisUrl = () => readUrl("REDIS_URL", ["redis", "rediss"]);

export function requireDatabaseUrl(): string {
  const url = findDatabaseUrl();
  if (url) return url;
  throw new SetupError(
    "DATABASE_URL is not set. Set it to postgres://user:password@host/database, or use `hookwell dev`.",
  );
}

/** What `HOOKWELL_QUEUE` asks for, if anything. */
export function findQueueBackend(): "redis" | "postgres" | undefined {
  const backend = readSetting("HOOKWELL_QUEUE")?.toLowerCase();
  if (backend === undefined || backend === "redis" || backend === "postgres") return backend;
  throw new SetupError("HOOKWELL_QUEUE must be redis or postgres.");
}

export interface Servers {
  databaseUrl: string;
  queue: { backend: "redis" | "postgres"; url: string };
}

export function requireServers(): Servers {
  const databaseUrl = requireDatabaseUrl();
  if (findQueueBackend() === "postgres") return { databaseUrl, queue: { backend: "postgres", url: databaseUrl } };
  const url = findRedisUrl();
  if (url) return { databaseUrl, queue: { backend: "redis", url } };
  throw new SetupError("REDIS_URL is not set. Set it to redis://host:6379, or set HOOKWELL_QUEUE=postgres.");
}
