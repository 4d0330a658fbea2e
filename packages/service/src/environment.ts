import { existsSync, readFileSync } from "node:fs";
import { SetupError } from "@hookwell/core";
import { parse } from "dotenv";

/** Reads `.env` in the working directory, if there is one. Variables that are already set win. */
export function loadDotEnv(): void {
  if (!existsSync(".env")) return;
  for (const [name, value] of Object.entries(parse(readFileSync(".env")))) process.env[name] ??= value;
}

/** Text from a file as an editor saves it: without its byte order mark or the white space around it. */
export function readTrimmed(path: string): string {
  return readFileSync(path, "utf8").trim();
}

/** A variable, or the content of the file that the same name with `_FILE` gives. Empty counts as unset. */
export function readSetting(name: string): string | undefined {
  const file = process.env[`${name}_FILE`];
  try {
    return process.env[name]?.trim() || (file && readTrimmed(file)) || undefined;
  } catch {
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
