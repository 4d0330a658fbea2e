import { endRunSessionsText, MAY_BE_STOPPED, runLockKeys, runSessions } from "@hookwell/db";
import { PRUNE_BATCH, type ReceiptDialect, type SessionSettings } from "./dialect.ts";

const arrayOf = (type: string, values: readonly (string | number)[]) => `'{${values.join()}}'::${type}[]`;

/** A condition that always holds. Settings in the same statement cost far less than a statement of their own. */
export const applySettings = ({ token, idleMs }: SessionSettings) =>
  `(pg_try_advisory_xact_lock_shared(${runLockKeys(token).join()}) || set_config('idle_in_transaction_session_timeout', '${idleMs}', true)) is not null`;

/**
 * The column refuses the null. After a restore of Hookwell's database, a state that the vendor sends again has a higher
 * version than the app has seen, and only its time shows that it is older.
 */
const UNLESS_OLDER = `
  on conflict (id) do update set expires_at = excluded.expires_at, changed_at = excluded.changed_at, version = case
    when excluded.version > 0 and excluded.version >= r.version and excluded.changed_at >= r.changed_at then excluded.version
  end`;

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

  begin(session, installation, rows) {
    const hasStates = rows.some((row) => row.version > 0);
    const values = rows.map(
      (row) =>
        `('${row.id}'::uuid, ${installation}, ${row.expiresAt}${hasStates ? `, ${row.version}, ${row.changedAtNs}` : ""})`,
    );
    const columns = `id, installation, expires_at${hasStates ? ", version, changed_at" : ""}`;
    return [
      `insert into hookwell_receipts as r (${columns}) select * from (values ${values.join()}) given ` +
        `where ${applySettings(session)}${hasStates ? UNLESS_OLDER : ""}`,
    ];
  },

  assert: (condition) => `select (case when ${condition} then '0' else 'Hookwell expects this error' end)::int`,

  count: (ids) => `(select count(*) from hookwell_receipts where id = any (${arrayOf("uuid", ids)}))`,

  isWorking: (token) => `exists (
    select from ${token ? runSessions([token]) : "pg_stat_activity where usename = session_user and query_start < now() - interval '2 seconds'"}
      and state = 'active' and wait_event_type is distinct from 'Client'
  )`,

  cancelQuery: (token) =>
    `select pg_cancel_backend(pid) from ${runSessions([token])} and state = 'active' and ${MAY_BE_STOPPED}`,

  async endSessions(tokens, send) {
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
    await this.endSessions(
      sought.map(({ token }) => token),
      send,
    );
    await send(`
      insert into hookwell_receipts (id, installation, expires_at) select unnest(${ids}), 0, 0
      where (select set_config('lock_timeout', '2s', true)) is not null order by 1 on conflict do nothing`);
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
