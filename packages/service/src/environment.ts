import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { parseEnv } from "node:util";
import { type Config, isSetupError, SetupError } from "@hookwell/core";

const notUtf8 = (path: string) => new SetupError(`${path} is not UTF-8 text. Save it as UTF-8.`);

export function readDotEnv(): string {
  // A folder of this name is usually a Python environment.
  if (statSync(".env", { throwIfNoEntry: false })?.isDirectory() ?? true) return "";
  const text = readFileSync(".env", "utf8");
  // UTF-16, which Windows PowerShell writes, would parse as a file with no variables.
  if (text.includes("\0")) throw notUtf8(".env");
  return text;
}

export const isInDotEnv = (name: string): boolean => Boolean(parseEnv(readDotEnv())[name]?.trim());

/** Reads a text file, without its byte order mark and surrounding white space. */
export function readTrimmed(path: string): string {
  const bytes = readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0)) throw notUtf8(path);
  return bytes.toString().trim();
}

/** Reads the variable `name`, or else the file that `<name>_FILE` names. An empty value counts as unset. */
export function readSetting(name: string): string | undefined {
  const file = process.env[`${name}_FILE`];
  try {
    return process.env[name]?.trim() || (file && readTrimmed(file)) || undefined;
  } catch (error) {
    if (isSetupError(error)) throw error;
    throw new SetupError(`${name}_FILE names ${file}, which cannot be read. Check the path and its permissions.`);
  }
}

/** An app on MySQL has usually taken `DATABASE_URL` for its own database. */
const isAppsMySql = (url = "") => /^(mysql2?|mariadb):/.test(url);

/** A URL that is given in code wins over the variables. */
function readUrl(name: string, schemes: string[], given?: string): string | undefined {
  const inCode = given?.trim();
  for (const variable of inCode ? [`The option in place of ${name}`] : [`HOOKWELL_${name}`, name]) {
    const url = inCode || readSetting(variable);
    if (url === undefined || (variable === "DATABASE_URL" && isAppsMySql(url))) continue;
    if (schemes.some((scheme) => url.startsWith(`${scheme}://`))) return url;
    throw new SetupError(`${variable} must be a URL that starts with ${schemes[0]}://.`);
  }
  return undefined;
}

export const findDatabaseUrl = (given?: string) => readUrl("DATABASE_URL", ["postgres", "postgresql"], given);
export const findRedisUrl = (given?: string) => readUrl("REDIS_URL", ["redis", "rediss"], given);

export function requireDatabaseUrl(given?: string): string {
  const url = findDatabaseUrl(given);
  if (url) return url;
  if (isAppsMySql(readSetting("DATABASE_URL"))) {
    throw new SetupError(
      "DATABASE_URL names a MySQL database, and Hookwell keeps its own tables in Postgres. Set HOOKWELL_DATABASE_URL to " +
        "postgres://user:password@host/database, or start `hookwell dev` in this folder.",
    );
  }
  throw new SetupError(
    "DATABASE_URL is not set. Set it to postgres://user:password@host/database, or start `hookwell dev` in this folder.",
  );
}

type QueueBackend = "redis" | "postgres" | "none";

/** What `HOOKWELL_QUEUE` asks for, if anything. */
export function findQueueBackend(): QueueBackend | undefined {
  const backend = readSetting("HOOKWELL_QUEUE")?.toLowerCase();
  if (backend === undefined || backend === "redis" || backend === "postgres" || backend === "none") return backend;
  throw new SetupError("HOOKWELL_QUEUE must be redis, postgres or none.");
}

export interface Servers {
  databaseUrl: string;
  queue: { backend: QueueBackend; url: string };
}

export const NO_QUEUE: Servers["queue"] = { backend: "none", url: "" };

/** With `needsQueue: false`, there is no queue unless a setting asks for one. */
export function requireServers(
  given: { databaseUrl?: string; redisUrl?: string; queue?: string } = {},
  { needsQueue = true } = {},
): Servers {
  const databaseUrl = requireDatabaseUrl(given.databaseUrl);
  const backend = given.queue ?? findQueueBackend();
  if (backend === "postgres") return { databaseUrl, queue: { backend, url: databaseUrl } };
  const url = backend === "none" ? undefined : findRedisUrl(given.redisUrl);
  if (url) return { databaseUrl, queue: { backend: "redis", url } };
  if (backend === "none" || !(backend || needsQueue)) return { databaseUrl, queue: NO_QUEUE };
  throw new SetupError("REDIS_URL is not set. Set it to redis://host:6379, or set HOOKWELL_QUEUE to postgres or none.");
}

/** Returns the shared admin token. It is required unless the config has named tokens or `authenticate`. */
export function findAdminToken({ admin }: Config, given?: string): string | undefined {
  const token = given?.trim() || readSetting("HOOKWELL_ADMIN_TOKEN");
  if (token || admin?.authenticate || Object.keys(admin?.tokens ?? {}).length > 0) return token;
  throw new SetupError("HOOKWELL_ADMIN_TOKEN is not set. Set it to what `openssl rand -hex 32` prints.");
}
