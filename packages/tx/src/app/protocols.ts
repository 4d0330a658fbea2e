// The statements that Hookwell sends around a handler, in a transaction that the app's own client opens and ends. They
// write the receipts first, and make sure that what commits is still the transaction that has them.
import { type DatabaseAdapter, PermanentError, type SendStatement } from "@hookwell/core";
import { hasCode } from "../client-errors.ts";
import type { SessionSettings } from "../receipts/dialect.ts";
import { mysqlReceipts, restoreMysqlSession } from "../receipts/mysql.ts";
import { applySettings, postgresReceipts } from "../receipts/postgres.ts";
import type { ReceiptRow, Receipts } from "../receipts/receipt-rows.ts";
import type { Session } from "./watchdog.ts";

export interface Protocol {
  begin(send: SendStatement): Promise<void>;
  /** Follows the handler, and waits for any query that it has left running. Throws if the transaction must not commit. */
  verify(send: SendStatement, isBusy: boolean): Promise<void>;
  /** Comes just before the client's own COMMIT. */
  commit(send: SendStatement): Promise<void>;
  /** Comes just before the client's own ROLLBACK. Throws only if the handler has committed something by itself. */
  abandon(send: SendStatement, mayHaveCommitted: boolean): Promise<void>;
}

const NO_SUCH_CURSOR = "34000";

const ENDED_BY_HANDLER =
  "The handler ended its transaction with COMMIT or ROLLBACK, which it must not do. Anything that it wrote after that " +
  "was committed apart from the run, so check those writes before you replay it.";
const COMMITTED_EARLY =
  "The handler committed part of its work with COMMIT or DDL, which it must not do, and then failed. " +
  "A replay would find its receipt and do nothing, so finish its writes by hand.";
const ROLLED_BACK = "The transaction was rolled back, by a deadlock or by ROLLBACK, and the handler went on.";

/** Postgres runs the query of a WITH HOLD cursor at COMMIT, unless the cursor is closed. This query fails. */
const REFUSE_COMMIT =
  "declare hookwell_run cursor with hold for " +
  "select ('A handler must not send COMMIT, because its writes commit together with its run. ' || random())::int";

function postgresProtocol({ isGuarded }: DatabaseAdapter, writeReceipts: readonly string[]): Protocol {
  return {
    async begin(send) {
      for (const statement of writeReceipts) await send(statement);
      if (!isGuarded) await send(REFUSE_COMMIT);
    },
    async verify(send, isBusy) {
      if (isGuarded && !isBusy) return;
      await send(isGuarded ? "select" : "close hookwell_run").then(undefined, (error) => {
        // Another attempt would commit the same stray writes again.
        throw hasCode(error, NO_SUCH_CURSOR) ? new PermanentError(ENDED_BY_HANDLER) : error;
      });
    },
    async commit() {},
    async abandon(send) {
      // A client may have queued queries of the handler's, which must not come after its ROLLBACK.
      if (!isGuarded) await send("select").then(undefined, () => {});
    },
  };
}

/** MySQL has no way to refuse a COMMIT. The receipt shows afterwards what became of the transaction. */
function mysqlProtocol(session: Session, token: string, writeReceipts: readonly string[], ownId: string): Protocol {
  async function hasReceipt(send: SendStatement, expected: boolean): Promise<boolean> {
    try {
      await send(mysqlReceipts.assert(`${mysqlReceipts.count([ownId])} = ${Number(expected)}`));
      return expected;
    } catch (error) {
      if (hasCode(error, ...mysqlReceipts.codes.untrue)) return !expected;
      throw error;
    }
  }
  return {
    async begin(send) {
      for (const statement of writeReceipts) await send(statement);
    },
    async verify(send) {
      if (!(await hasReceipt(send, true))) throw new Error(ROLLED_BACK);
    },
    async commit(send) {
      await send("commit");
      await send(restoreMysqlSession(token));
    },
    async abandon(send, mayHaveCommitted) {
      let committed = false;
      try {
        await send("rollback");
        committed = mayHaveCommitted && (await hasReceipt(send, false));
        await send(restoreMysqlSession(token));
      } catch {
        // The app must never get this connection with autocommit off.
        session.disconnect();
      }
      if (committed) throw new PermanentError(COMMITTED_EARLY);
    },
  };
}

export function inOwnDatabase(adapter: DatabaseAdapter, settings: SessionSettings, runIds: readonly string[]) {
  const write = `select hookwell.write_receipts('${settings.token}', '{${runIds.join()}}')::text where ${applySettings(settings)}`;
  return postgresProtocol(adapter, [write]);
}

export function withReceiptTable(
  adapter: DatabaseAdapter,
  session: Session,
  settings: SessionSettings,
  receipts: Receipts,
): Protocol {
  if (adapter.dialect === "postgres") return postgresProtocol(adapter, postgresReceipts.begin(settings, receipts));
  const own = receipts.rows.find((row) => row.version === 0) ?? (receipts.rows[0] as ReceiptRow);
  return mysqlProtocol(session, settings.token, mysqlReceipts.begin(settings, receipts), own.id);
}
