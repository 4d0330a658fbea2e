/**
 * The server settings that DATABASE_URL asks for. They are sent with each login, but a proxy may drop them and say
 * nothing. So the trial connection finds those that did not arrive, and each handler's transaction sets them again.
 */
import { SetupError } from "@hookwell/core";
import type postgres from "postgres";
import type { DatabaseUrl } from "./url.ts";

type Settings = Record<string, string>;

/** Setting these inside a handler's transaction is too late, or would leave out Hookwell's own statements. */
const NEEDED_AT_LOGIN = /^(?:role|session_authorization|synchronous_commit|datestyle|default_transaction_\w+)$/;

/** Postgres reads these as lists of names, so SET needs each name by itself. */
const LISTS_OF_NAMES = ["search_path", "temp_tablespaces"];

const quoteName = (name: string) => `"${name.replaceAll('"', '""')}"`;
const quoteText = (text: string) => `E'${text.replace(/['\\]/g, "$&$&")}'`;

/** The `-c name=value` and `--name=value` in libpq's `options`. Other words, such as Neon's `endpoint=`, are for a proxy. */
function readOptions(options: string): Settings {
  const words = options.match(/(?:\\.|\S)+/gs)?.map((word) => word.replace(/\\(.)/gs, "$1")) ?? [];
  const settings: Settings = {};
  for (const [at, word] of words.entries()) {
    const [, name, value = ""] = /^-[c-]([^=]+)=(.*)$/s.exec(words[at - 1] === "-c" ? `-c${word}` : word) ?? [];
    if (name) settings[name.toLowerCase().replaceAll("-", "_")] = value;
  }
  // Hookwell's own values win on a direct connection too.
  const { application_name: _, client_encoding: __, ...others } = settings;
  return others;
}

/** The search path that Prisma's `schema` stands for. */
export const schemaPath = ({ schema }: DatabaseUrl): Settings =>
  schema === undefined || schema === "public" ? {} : { search_path: quoteName(schema) };

/** The names of the settings that the session has with another value. Postgres rejects any that it would at login. */
async function findDifferent(sql: postgres.Sql, settings: Settings, pooled: boolean): Promise<string[]> {
  // Only set_config can tell that 5000 and 5s are the same. Its effect ends with the statement.
  const rows = await sql<{ key: string }[]>`
    select key from json_each_text(${JSON.stringify(settings)}::text::json)
    where case when not ${pooled}::boolean and current_setting(key, true) = value then false
      else current_setting(key, true) is distinct from set_config(key, value, true) end`;
  return rows.map(({ key }) => key);
}

/**
 * The settings that a handler's transaction must make for itself. `received` names those that Postgres says came with
 * the login. If that is all of them, this sends no query. A pooler's next session may differ, so there none counts.
 */
export async function findSettingsToRepeat(
  sql: postgres.Sql,
  url: DatabaseUrl,
  { pooled, received }: { pooled: boolean; received: string[] },
): Promise<Settings> {
  const { options = "", ...separate } = url.settings;
  const inDoubt = Object.entries({ ...readOptions(options), ...separate }).filter(
    ([name]) => pooled || !received.includes(name),
  );
  const different = inDoubt.length > 0 ? await findDifferent(sql, Object.fromEntries(inDoubt), pooled) : [];
  const lost = different.find((name) => NEEDED_AT_LOGIN.test(name));
  if (lost) {
    throw new SetupError(
      `The proxy in front of Postgres drops "${lost}", which DATABASE_URL or a PG* variable sets. ` +
        `Run ALTER ROLE ... SET ${lost} for Hookwell's user, or connect directly.`,
    );
  }
  const repeated = inDoubt.filter(([name]) => (pooled ? !NEEDED_AT_LOGIN.test(name) : different.includes(name)));
  // The trial cannot test `schema`, because PgBouncer would refuse the login. So it is always repeated.
  return { ...Object.fromEntries(repeated), ...(!separate.search_path && schemaPath(url)) };
}

/** Unlike set_config, SET is not a query, after which a handler could no longer choose an isolation level. */
export function setLocally(name: string, value: string): string {
  const names = LISTS_OF_NAMES.includes(name) ? value.match(/"(?:[^"]|"")*"|[^\s,]+/g) : undefined;
  const values = names?.map((one) =>
    /^".*"$/s.test(one)
      ? one.slice(1, -1).replaceAll('""', '"')
      : one.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
  );
  return `set local ${name.split(".").map(quoteName).join(".")} = ${(values ?? [value]).map(quoteText).join(", ")}`;
}
