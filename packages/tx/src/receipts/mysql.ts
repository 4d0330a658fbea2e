// Each statement works in MySQL 8 and MariaDB, in any `sql_mode`, and also as a prepared statement, which Prisma uses.
import { mayReplace, PRUNE_BATCH, type ReceiptDialect } from "./dialect.ts";

const lockOf = (token: string) => `'hookwell-run-${token}'`;

const listOf = (ids: readonly string[]) => `(${ids.map((id) => `x'${id}'`).join()})`;

/** On a small table, MySQL would read and lock every row. */
const byId = (ids: readonly string[]) => `hookwell_receipts force index (primary) where id in ${listOf(ids)}`;

/** It is 1 if the condition holds. Otherwise the sum overflows, which is an error in every mode. */
const oneOrFail = (condition: string) => `(18446744073709551615 + (not (${condition})) > 0)`;

/** MySQL assigns from left to right, so `version` must come first. See `mayReplace`. */
const unlessOlder = (renamedAt: string) => `
  on duplicate key update
    version = values(version) * ${oneOrFail(
      mayReplace(
        (column) => column,
        (column) => `values(${column})`,
        renamedAt,
      ),
    )},
    changed_at = values(changed_at), expires_at = values(expires_at)`;

/** Undoes the first statement of `begin`. These settings belong to the connection, which the app uses next. */
export const restoreMysqlSession = (token: string) =>
  `set autocommit = @hookwell_autocommit, wait_timeout = @hookwell_wait_timeout, @hookwell_lock = release_lock(${lockOf(token)})`;

export const mysqlReceipts: ReceiptDialect = {
  createTable: [
    `create table if not exists hookwell_receipts (
  id binary(16) primary key,
  installation bigint not null,
  expires_at bigint not null,
  version bigint not null default 0,
  changed_at bigint not null default 0,
  index hookwell_receipts_expiry (installation, expires_at)
) engine = InnoDB`,
  ],

  codes: {
    conflict: ["1062", "1690"],
    untrue: ["1690"],
    readOnly: ["1290", "1792", "1836"],
    noTable: ["1146"],
    denied: ["1142", "1143"],
    login: ["1044", "1045", "1698"],
    noDatabase: ["1046", "1049"],
  },

  // Each later statement then commits by itself.
  beginBrief: "commit",

  // A SELECT would change what found_rows() returns.
  doNothing: "do 0",

  // A deadlock rolls the whole transaction back. With autocommit on, each later query of the handler would then commit
  // by itself. The lock only marks the session, so that other connections can find it.
  begin({ token, idleMs }, { installation, renamedAt, rows }) {
    const values = rows.map(
      (row) => `(x'${row.id}', ${installation}, ${row.expiresAt}, ${row.version}, ${row.changedAtNs})`,
    );
    return [
      `set @hookwell_lock = get_lock(${lockOf(token)}, 0), @hookwell_autocommit = @@autocommit, ` +
        `@hookwell_wait_timeout = @@wait_timeout, autocommit = 0, wait_timeout = ${Math.ceil(idleMs / 1000)}`,
      `insert into hookwell_receipts (id, installation, expires_at, version, changed_at) values ${values.join()}` +
        (rows.some((row) => row.version > 0) ? unlessOlder(renamedAt) : ""),
    ];
  },

  assert: (condition) => `select ${oneOrFail(condition)} as 'Hookwell expects this error'`,

  count: (ids) => `(select count(*) from hookwell_receipts where id in ${listOf(ids)})`,

  isWorking: (token) => `exists (
    select 1 from information_schema.processlist where command <> 'Sleep'
      and ${token ? `id = is_used_lock(${lockOf(token)})` : "id <> connection_id() and user = substring_index(user(), '@', 1)"}
  )`,

  cancelQuery: (token) => `kill query is_used_lock(${lockOf(token)})`,

  // Each KILL takes a round trip, and fails if no session has the lock. Usually none has a receipt open any more.
  async endSessions(tokens, ids, send) {
    const fails = (statement: string) =>
      send(statement).then(
        () => false,
        () => true,
      );
    if (!(await fails(`select 1 from ${byId(ids)} for update nowait`))) return;
    for (const token of new Set(tokens)) await fails(`kill connection is_used_lock(${lockOf(token)})`);
  },

  async waitForWriters(sought, send) {
    const times = sought.map(({ id, receivedAtMs }) => `when x'${id}' then ${receivedAtMs}`);
    await send(
      `delete hookwell_receipts from ${byId(sought.map(({ id }) => id))} and expires_at <= case id ${times.join(" ")} end`,
    );
  },

  prune(installation, beforeMs) {
    const expired = `hookwell_receipts where installation = ${installation} and expires_at < ${beforeMs}`;
    return {
      deleteSome: `delete from ${expired} order by expires_at limit ${PRUNE_BATCH}`,
      isDone: `not exists (select 1 from ${expired})`,
    };
  },
};
