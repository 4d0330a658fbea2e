// The parameters that Hookwell does not act on. One that would change where or how securely it connects is refused.
import { SetupError } from "@hookwell/core";
import type { Parameters } from "./parameters.ts";

/** These tune another client's pool or sockets, or label the URL. Hookwell makes those choices itself. */
const IGNORED = [
  // libpq
  "application_name fallback_application_name client_encoding sslcompression max_protocol_version",
  "keepalives keepalives_idle keepalives_interval keepalives_count tcp_user_timeout",
  // libpq's, for a GSSAPI login, which is refused if the server asks for it
  "gssdelegation gsslib krbsrvname",
  // Prisma, Supabase and Vercel
  "connection_limit pool_timeout socket_timeout statement_cache_size max_connection_lifetime",
  "max_idle_connection_lifetime single_use_connections supa workaround",
  // node-postgres and postgres.js
  "uselibpqcompat query_timeout max min idle_timeout max_lifetime max_pipeline backoff keep_alive queue_timeout",
  "cancel_timeout scheduler debug fetch_types infer publications slot",
].flatMap((names) => names.split(" "));

/** libpq's features that Hookwell lacks, each with the values that do without the feature. */
const UNSUPPORTED: Record<string, { variable?: string; allowed?: string[] }> = {
  gssencmode: { variable: "PGGSSENCMODE", allowed: ["disable", "prefer"] },
  min_protocol_version: { variable: "PGMINPROTOCOLVERSION", allowed: ["3.0"] },
  replication: { allowed: ["false", "off", "no", "0"] },
  sslkeylogfile: {},
  scram_client_key: {},
  scram_server_key: {},
  oauth_issuer: {},
  oauth_client_id: {},
  oauth_client_secret: {},
  oauth_scope: {},
};

export const unsupported = (place: string, allowed: string[] = []) =>
  new SetupError(
    `Hookwell does not support ${place}. Remove it${allowed.length > 0 ? `, or set it to ${allowed[0]}` : ""}.`,
  );

export function takeUnused(parameters: Parameters): void {
  for (const name of IGNORED) parameters.take(name);
  for (const [name, { variable, allowed = [] }] of Object.entries(UNSUPPORTED)) {
    const value = parameters.take(name, variable)?.toLowerCase();
    if (value && !allowed.includes(value)) throw unsupported(parameters.placeOf(name), allowed);
  }
}
