/**
 * The session settings that Hookwell's SQL relies on. An administrator can change any default for a server, database or
 * role, so these are sent with every login, which overrides them and costs no round trip.
 */
import type { Route } from "./route.ts";
import type { DatabaseUrl } from "./url.ts";

/** PgBouncer refuses these at login. There, doctor checks the one that matters. */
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

const quoteName = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** Sessions that run the user's SQL keep the user's settings, apart from the format of dates that the driver reads. */
export function sessionSettings(url: DatabaseUrl, route: Route, runsUserSql: boolean): Record<string, string> {
  const common = { ...url.settings, datestyle: `ISO, ${route.dateOrder}` };
  if (!runsUserSql) return { ...common, standard_conforming_strings: "on", ...(!route.pooled && DIRECT_ONLY) };
  const isElsewhere = url.schema !== undefined && url.schema !== "public" && !route.pooled;
  return isElsewhere ? { search_path: quoteName(url.schema as string), ...common } : common;
}
