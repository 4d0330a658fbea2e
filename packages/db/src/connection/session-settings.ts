/**
 * The session settings that Hookwell's SQL relies on. An administrator can change any default for a server, database or
 * role, so these are sent with every login, which overrides them and costs no round trip.
 */
import { SetupError } from "@hookwell/core";
import type { DatabaseUrl } from "./url.ts";
import { schemaPath } from "./url-settings.ts";

/** What the trial connection has found, as far as the settings depend on it. */
export interface SessionFacts {
  /** A pooler or proxy is detected by the false backend process id that it reports. */
  pooled: boolean;
  /** How the database reads a date such as 01/02/2026: MDY, DMY or YMD. */
  dateOrder: string;
  /** Postgres before 17 refuses a login that names this setting. */
  hasTransactionTimeout: boolean;
}

/** PgBouncer refuses these at login. There, see `UNUSABLE_SETTING`, and doctor checks the isolation level. */
const DIRECT_ONLY = {
  default_transaction_isolation: "read committed",
  // Hookwell bounds its own queries, and a migration must not be cut short.
  statement_timeout: "0",
  lock_timeout: "0",
  idle_session_timeout: "0",
  array_nulls: "on",
  extra_float_digits: "1",
  // The warning about a commit that was not replicated must arrive.
  client_min_messages: "warning",
  // PgBouncer does accept this one, but would then run a SET whenever it moves a connection between clients.
  timezone: "UTC",
};

/** The first setting with which Hookwell would misread or miswrite data, as an assignment that corrects it. */
export const UNUSABLE_SETTING = `case
  when current_setting('DateStyle') not like 'ISO%'
    then format('datestyle = %L', 'ISO, ' || split_part(current_setting('DateStyle'), ', ', 2))
  when current_setting('standard_conforming_strings') = 'off' then 'standard_conforming_strings = on'
  when current_setting('array_nulls') = 'off' then 'array_nulls = on'
  when current_setting('extra_float_digits')::int < 0 then 'extra_float_digits = 1'
  when current_setting('client_min_messages') = 'error' and current_setting('synchronous_standby_names') <> ''
    then 'client_min_messages = warning'
  end`;

export const settingIsLost = (assignment: string) =>
  new SetupError(
    "Hookwell needs a setting that it cannot make through the proxy in front of Postgres. " +
      `Run ALTER ROLE ... SET ${assignment} for Hookwell's user, or connect directly.`,
  );

/** Sessions that run the user's SQL keep the user's settings, apart from the format of dates that the driver reads. */
export function sessionSettings(url: DatabaseUrl, route: SessionFacts, runsUserSql: boolean): Record<string, string> {
  const common = { ...url.settings, datestyle: `ISO, ${route.dateOrder}` };
  if (runsUserSql) return { ...(!route.pooled && schemaPath(url)), ...common };
  const direct = { ...DIRECT_ONLY, ...(route.hasTransactionTimeout && { transaction_timeout: "0" }) };
  return { ...common, standard_conforming_strings: "on", ...(!route.pooled && direct) };
}
