import type { Socket } from "node:net";
import postgres from "postgres";
import { leaveOpenAfterCancel } from "./cancel.ts";
import type { DatabaseUrl } from "./url.ts";

/** A postgres.js pool that only logs in and runs queries. `open` chooses the host and does TLS. */
export function createDriver(
  url: DatabaseUrl,
  open: () => Promise<Socket>,
  options: postgres.Options<Record<string, never>>,
): postgres.Sql {
  const sql = postgres({
    // The driver uses these two only for its messages.
    host: [url.addresses[0].host],
    port: url.addresses[0].port,
    user: url.user,
    password: url.password,
    database: url.database,
    channel_binding: url.channelBinding,
    require_auth: url.requireAuth,
    ssl: false,
    keep_alive: false,
    target_session_attrs: "primary",
    socket: () => open().then(leaveOpenAfterCancel) as Promise<postgres.SocketLike>,
    onnotice: () => {},
    ...options,
  });
  // Given no value, the driver would read PGTARGETSESSIONATTRS, and throw on libpq's `any`.
  sql.options.target_session_attrs = null;
  return sql;
}

/** The SQLSTATE of an error that the server sent, and undefined for any other. */
export function sqlState(error: unknown): string | undefined {
  return error instanceof postgres.PostgresError ? error.code : undefined;
}
