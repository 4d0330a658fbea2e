import { AS_LOGIN_USER, endRunSessionsText, MAY_BE_STOPPED, runLockKeys, runSessions } from "@hookwell/db";
import { mayReplace, PRUNE_BATCH, type ReceiptDialect, type SessionSettings } from "./dialect.ts";

const arrayOf = (type: string, values: readonly (string | number)[]) => `'{${values.join()}}'::${type}[]`;

/** A condition that always holds. Settings in the same statement cost far less than a statement of their own. */
export const applySettings = ({ token, idleMs }: SessionSettings) =>
  `(pg_try_advisory_xact_lock_shared(${runLockKeys(token).join()}) || set_config('idle_in_transaction_session_timeout', '${idleMs}', true)) is not null`;

/** The column refuses the null. See `mayReplace`. */
const unlessOlder = (renamedAt: string) => `
  on conflict (id) do update set expires_at = excluded.expires_at, changed_at = excluded.changed_at,
    version = case when ${mayReplace(
      (column) => `r.${column}`,
      (column) => `excluded.${column}`,
      renamedAt,
    )} then excluded.version end`;

/** The other sessions that a client's connections could have. Its user may be busy in other databases too. */
const MAY_BE_THE_CLIENTS =
  "pg_stat_activity where usename = session_user and datname = current_database() and pid <> pg_backend_pid()";

export const postgresReceipts: ReceiptDialect = {
  createTable: [
    `create table if not exists hookwell_receipts (
  id uuid primary key,
  installation bigint not null,
  expires_at bigint not null,
  version bigint not null default 0,
  changed_at bigint not null default 0
)`,
    "create index if not exists hookwell_receipts_expiry on hookwell_receipts (installation, expires_at)",
  ],

  codes: {
    conflict: ["23505", "23502"],
    untrue: ["22P02"],
    readOnly: ["25006"],
    noTable: ["42P01"],
    denied: ["42501", "3F000"],
    login: ["28000", "28P01"],
    noDatabase: ["3D000"],
  },

  beginBrief:
    "select set_config('idle_in_transaction_session_timeout', '5s', true), set_config('lock_timeout', '2s', true)",
  doNothing: "select 1",
  asLoginUser: AS_LOGIN_USER,

  begin(session, { installation, renamedAt, rows }) {
    const hasStates = rows.some((row) => row.version > 0);
    const values = rows.map(
      (row) =>
        `('${row.id}'::uuid, ${installation}, ${row.expiresAt}${hasStates ? `, ${row.version}, ${row.changedAtNs}` : ""})`,
    );
    const columns = `id, installation, expires_at${hasStates ? ", version, changed_at" : ""}`;
    return [
      `insert into hookwell_receipts as r (${columns}) select * from (values ${values.join()}) given ` +
        `where ${applySettings(session)}${hasStates ? unlessOlder(renamedAt) : ""}`,
    ];
  },

  assert: (condition) => `select (case when ${condition} then '0' else 'Hookwell expects this error' end)::int`,

  count: (ids) => `(select count(*) from hookwell_receipts where id = any (${arrayOf("uuid", ids)}))`,

  // A state that is hidden or not tracked counts as working.
  isWorking: (token) => `exists (
    select from ${token ? runSessions([token]) : MAY_BE_THE_CLIENTS}
      and (state like 'idle%') is not true
  )`,

  cancelQuery: (token) =>
    `select pg_cancel_backend(pid) from ${runSessions([token])} and state = 'active' and ${MAY_BE_STOPPED}`,

  async endSessions(tokens, _ids, send) {
    await send(endRunSessionsText(tokens));
  },

  // An insert waits for a transaction that has the same id open, which a read or a delete would not.
  async waitForWriters(sought, send) {
    const ids = arrayOf(
      "uuid",
      sought.map(({ id }) => id),
    );
    const times = arrayOf(
      "bigint",
      sought.map(({ receivedAtMs }) => receivedAtMs),
    );
    await send(`
      insert into hookwell_receipts (id, installation, expires_at) select unnest(${ids}), 0, 0
      order by 1 on conflict do nothing`);
    await send(`
      delete from hookwell_receipts r using unnest(${ids}, ${times}) as sought (id, received_at)
      where r.id = any (${ids}) and r.id = sought.id and r.expires_at <= sought.received_at`);
  },

  prune(installation, beforeMs) {
    const isExpired = `installation = ${installation} and expires_at < ${beforeMs}`;
    const some = `select id from hookwell_receipts where ${isExpired} order by expires_at limit ${PRUNE_BATCH}`;
    return {
      deleteSome: `delete from hookwell_receipts where id = any (array(${some})) and ${isExpired}`,
      isDone: `(select min(expires_at) from hookwell_receipts where ${isExpired}) is null`,
    };
  },
};
