// libpq's password file. Each driver has its own reader, but neither takes a path or knows which host was chosen.
import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { SetupError, tryRead } from "@hookwell/core";
import type { Address, DatabaseUrl } from "./url.ts";

const isWindows = process.platform === "win32";

const usualFile = () =>
  isWindows ? join(process.env.APPDATA ?? "", "postgresql", "pgpass.conf") : join(homedir(), ".pgpass");

/** One field and the colon after it. A backslash escapes the next character. */
const FIELD = /((?:\\.|[^:\\])*)(?::|$)/g;

const unescaped = (field: string) => field.replace(/\\(.)/g, "$1");

function findPassword({ passfile, database, user }: DatabaseUrl, { host, name = host, port }: Address): string {
  const path = passfile ?? tryRead(usualFile);
  const text = path && tryRead(() => readFileSync(path, "utf8"));
  if (!path || !text) return "";
  if (!isWindows && statSync(path).mode & 0o077) {
    throw new SetupError(`Other users have access to the password file ${path}. Run \`chmod 600\` on it.`);
  }
  const wanted = [name.startsWith("/") ? [name, "localhost"] : [name], [String(port)], [database], [user]];
  for (const line of text.split(/\r?\n/)) {
    const fields = [...line.matchAll(FIELD)].map(([, field = ""]) => field);
    const matches = wanted.every((values, at) => fields[at] === "*" || values.includes(unescaped(fields[at] ?? "")));
    if (matches && fields[4]) return unescaped(fields[4]);
  }
  return "";
}

/** Unless a password was given, each login that needs one reads the file, so a changed password needs no restart. */
export function withStoredPassword(url: DatabaseUrl, address: () => Address): DatabaseUrl {
  return typeof url.password === "string" ? url : { ...url, password: () => findPassword(url, address()) };
}
