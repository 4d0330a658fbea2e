/**
 * Finds the way to the database: which host accepts writes, whether it takes TLS, and whether a pooler stands in between.
 * Only a login can tell these, so a short trial connection asks once, and the pools then reuse the answer.
 */
import type { Socket } from "node:net";
import { isSetupError } from "@hookwell/core";
import type postgres from "postgres";
import { dial } from "./dial.ts";
import { createDriver, sqlState } from "./driver.ts";
import { withStoredPassword } from "./password-file.ts";
import { explainRefusal } from "./refusals.ts";
import { type SessionFacts, sessionSettings, settingIsLost, UNUSABLE_SETTING } from "./session-settings.ts";
import type { Encryption } from "./tls-settings.ts";
import type { Address, DatabaseUrl } from "./url.ts";
import { findSettingsToRepeat } from "./url-settings.ts";

export interface Route extends SessionFacts {
  address: Address;
  encryption: Encryption;
  writable: boolean;
  /** Whether the settings of a login reach Postgres. Some proxies drop them, and yet report the true process id. */
  passesSettings: boolean;
  /** The URL's settings that a handler's transaction must make for itself. */
  settingsToRepeat: Record<string, string>;
}

/** A dead host early in the list delays a later one by this much at most. */
export const HOST_TIMEOUT_SECONDS = 3;

export const secondsPerHost = (url: DatabaseUrl) =>
  url.addresses.length > 1 ? HOST_TIMEOUT_SECONDS : url.connectTimeoutSeconds;

/** The trial sends this setting to see whether it arrives. It is one of the few that PgBouncer accepts. */
const PROBE = "standard_conforming_strings";

const REFUSED_BY_HBA = "28000";

/** Runs `work` on a new connection, which is then closed. */
export async function withTrialConnection<Result>(
  url: DatabaseUrl,
  { address, encryption }: Pick<Route, "address" | "encryption">,
  work: (sql: postgres.Sql) => Promise<Result>,
  settings: Record<string, string> = { ...url.settings, [PROBE]: "on" },
): Promise<Result> {
  const seconds = secondsPerHost(url);
  function open(): Promise<Socket> {
    // The attempt's timer has started. This stops the driver from retrying, which the pool that waits for us does itself.
    sql.options.connect_timeout = -1;
    return dial(address, encryption, url.tls, seconds);
  }
  const login = withStoredPassword(url, () => address);
  const sql = createDriver(login, open, {
    connection: { ...settings, application_name: "hookwell-check" },
    max: 1,
    prepare: false,
    fetch_types: false,
    connect_timeout: seconds,
    query_timeout: seconds + 0.5,
    cancel_timeout: 0.5,
  });
  try {
    return await work(sql);
  } finally {
    void sql.end({ timeout: 0.5 });
  }
}

interface Facts extends Pick<Route, "writable" | "dateOrder" | "hasTransactionTimeout"> {
  pid: number;
  /** The names of the settings that came with the login. */
  received: string | null;
  unusable: string | null;
}

async function readFacts(sql: postgres.Sql) {
  return sql.unsafe<[Facts]>(`
    select pg_backend_pid() as pid, current_setting('transaction_read_only') = 'off' as writable,
      split_part(current_setting('DateStyle'), ', ', 2) as "dateOrder",
      current_setting('transaction_timeout', true) is not null as "hasTransactionTimeout",
      (select string_agg(lower(name), ' ') from pg_settings where source = 'client') as received,
      ${UNUSABLE_SETTING} as unusable`);
}

/** This takes one login and one query, unless the database's defaults are unusual or a setting is in doubt. */
async function tryRoute(url: DatabaseUrl, way: Pick<Route, "address" | "encryption">): Promise<Route> {
  const { unusable, ...route } = await withTrialConnection(url, way, async (sql) => {
    const rows = await readFacts(sql);
    const { pid, received: names, ...facts } = rows[0];
    const [pooled, received] = [pid !== rows.state.pid, names?.split(" ") ?? []];
    const settingsToRepeat = await findSettingsToRepeat(sql, url, { pooled, received });
    return { ...way, ...facts, pooled, passesSettings: !pooled && received.includes(PROBE), settingsToRepeat };
  });
  if (!unusable) return route;
  const [own] = await withTrialConnection(url, way, readFacts, sessionSettings(url, route, false));
  if (own.unusable) throw settingIsLost(own.unusable);
  return route;
}

/** Whether the other choice about TLS might be accepted. PgBouncer demands TLS with a protocol violation. */
function mayDependOnTls(error: unknown): boolean {
  const { code, message } = Object(error);
  return (
    code === REFUSED_BY_HBA ||
    /^ERR_(SSL|TLS)_/.test(code) ||
    (sqlState(error) !== undefined && /\b(SSL|TLS)\b/.test(message))
  );
}

async function tryHost(url: DatabaseUrl, address: Address): Promise<Route> {
  let firstError: unknown;
  for (const encryption of url.tls.attempts) {
    try {
      return await tryRoute(url, { address, encryption });
    } catch (error) {
      if (!mayDependOnTls(error)) throw Object(error).code === "TLS_NOT_OFFERED" ? (firstError ?? error) : error;
      firstError ??= error;
    }
  }
  throw firstError;
}

/** The first host that accepts writes. While none does, the first that answers, so that reading still works. */
export async function findRoute(url: DatabaseUrl): Promise<Route> {
  const trials = url.addresses.map((address) => Promise.allSettled([tryHost(url, address)]));
  const errors: unknown[] = [];
  let readOnly: Route | undefined;
  for (const trial of trials) {
    const [result] = await trial;
    if (result.status === "rejected") errors.push(result.reason);
    else if (result.value.writable) return result.value;
    else readOnly ??= result.value;
  }
  if (readOnly) return readOnly;
  // An error from a server is more useful than another host's timeout.
  throw explainRefusal(errors.find((error) => sqlState(error) || isSetupError(error)) ?? errors[0]);
}
