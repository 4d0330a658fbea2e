import { isSetupError } from "@hookwell/core";
import { errorCode } from "./errors.ts";

/** Why a server cannot do its job for now. A driver's own message is never used, since it may quote a payload or a URL. */
export interface Outage {
  /** Follows the server's name, as in "Postgres is read-only". */
  state: string;
  remedy: string;
}

const CHECK_NETWORK = "Check the network and firewalls between this machine and the server.";
const NO_ANSWER = { state: "does not answer", remedy: CHECK_NETWORK };
const TOO_SLOW = { state: "is too slow to answer", remedy: "Look for locks and load in pg_stat_activity." };
const RESTARTING = { state: "is starting or stopping", remedy: "Wait for it, and read its log if this lasts." };
const NO_SUCH_HOST = { state: "has a host name that cannot be found", remedy: "Check the host in its URL, and DNS." };

const OUTAGES: Record<string, Outage> = {
  "25006": {
    state: "is read-only",
    remedy: "Point DATABASE_URL at the primary, or turn default_transaction_read_only off.",
  },
  "53100": { state: "cannot write, because its disk is full", remedy: "Add disk space." },
  "53200": { state: "is out of memory", remedy: "Give it more memory, or fewer connections." },
  "53300": { state: "has no free connection", remedy: "Raise max_connections, or lower poolSize." },
  QUERY_TIMEOUT: TOO_SLOW,
  QUEUE_TIMEOUT: TOO_SLOW,
  "57P01": RESTARTING,
  "57P02": RESTARTING,
  "57P03": RESTARTING,
  COMMIT_NOT_REPLICATED: {
    state: "is waiting for its synchronous standby",
    remedy: "Start the standby, or change synchronous_standby_names.",
  },
  CONNECTION_SILENT: { state: "was cut off by the network", remedy: CHECK_NETWORK },
  CANCEL_UNANSWERED: NO_ANSWER,
  CONNECT_TIMEOUT: NO_ANSWER,
  ETIMEDOUT: NO_ANSWER,
  ECONNREFUSED: { state: "refuses connections", remedy: "Start it, or correct the host and port in its URL." },
  ENOTFOUND: NO_SUCH_HOST,
  EAI_AGAIN: NO_SUCH_HOST,
};

export const findOutage = (error: unknown): Outage | undefined => OUTAGES[errorCode(error) ?? ""];

/**
 * One sentence for a probe, a log or doctor.
 *
 * @example
 * describeFailure("Postgres", error); // "Postgres is read-only (25006)."
 */
export function describeFailure(server: string, error: unknown): string {
  if (isSetupError(error)) return error.message;
  const code = errorCode(error);
  return `${server} ${findOutage(error)?.state ?? "cannot be used"}${code ? ` (${code})` : ""}.`;
}
