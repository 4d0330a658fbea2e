/**
 * Finds the way to the database: which host accepts writes, whether it takes TLS, and whether a pooler stands in between.
 * Only a login can tell these, so a short trial connection asks once, and the pools then reuse the answer.
 */
import type { Socket } from "node:net";
import type postgres from "postgres";
import { dial } from "./dial.ts";
import { createDriver, sqlState } from "./driver.ts";
import { explainRefusal } from "./refusals.ts";
import type { Encryption } from "./tls-settings.ts";
import type { Address, DatabaseUrl } from "./url.ts";

export interface Route {
  address: Address;
  encryption: Encryption;
  writable: boolean;
  /** A pooler or proxy is detected by the false backend process id that it reports. */
  pooled: boolean;
  /** How the database reads a date such as 01/02/2026: MDY, DMY or YMD. */
  dateOrder: string;
}

/** A dead host early in the list delays a later one by this much at most. */
export const HOST_TIMEOUT_SECONDS = 3;

export const secondsPerHost = (url: DatabaseUrl) =>
  url.addresses.length > 1 ? HOST_TIMEOUT_SECONDS : url.connectTimeoutSeconds;

const REFUSED_BY_HBA = "28000";

/** Runs `work` on a new connection, which is then closed. */
export async function withTrialConnection<Result>(
  url: DatabaseUrl,
  { address, encryption }: Pick<Route, "address" | "encryption">,
  work: (sql: postgres.Sql) => Promise<Result>,
): Promise<Result> {
  const seconds = secondsPerHost(url);
  function open(): Promise<Socket> {
    // The attempt's timer has started. This stops the driver from retrying, which the pool that waits for us does itself.
    sql.options.connect_timeout = -1;
    return dial(address, encryption, url.tls, seconds);
  }
  const sql = createDriver(url, open, {
    connection: { ...url.settings, application_name: "hookwell-check" },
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

async function describe(sql: postgres.Sql): Promise<Omit<Route, "address" | "encryption">> {
  const rows = await sql<[{ pid: number; writable: boolean; dateOrder: string }]>`
    select pg_backend_pid() as pid, current_setting('transaction_read_only') = 'off' as writable,
      split_part(current_setting('DateStyle'), ', ', 2) as "dateOrder"`;
  const { pid, ...facts } = rows[0];
  return { ...facts, pooled: pid !== rows.state.pid };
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
      return { address, encryption, ...(await withTrialConnection(url, { address, encryption }, describe)) };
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
  throw explainRefusal(errors.find(sqlState) ?? errors[0]);
}
