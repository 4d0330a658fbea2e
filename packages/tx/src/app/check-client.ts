// Checks that the app's own client can commit a run exactly once, and says in an operator's words why it cannot.
import { randomInt, randomUUID } from "node:crypto";
import { type DatabaseAdapter, type SendStatement, SetupError } from "@hookwell/core";
import type { Database } from "@hookwell/db";
import { codeOf, hasCode } from "../client-errors.ts";
import type { ReceiptDialect } from "../receipts/dialect.ts";
import { type Connections, NO_ANSWER } from "./connections.ts";
import { HandlerGuard } from "./handler-guard.ts";
import { inOwnDatabase, withReceiptTable } from "./protocols.ts";

/** The client works, but not in the way that Hookwell needs. The message is Hookwell's own, and safe to show. */
class UnfitClientError extends Error {}

const MUST_USE_TX = "the `query` function in defineDatabase uses the tx that it is given";
const ROLL_BACK = new Error("This check keeps nothing.");

/** It fails without the privilege to delete, and on a read-only connection. */
export const DELETE_NOTHING = "delete from hookwell_receipts where 1 = 0";

export const SILENT = "Its connections stopped answering, and are being replaced.";

/** It quotes no message of the client's, which may hold a password. */
export function describeProblem(error: unknown, { codes }: ReceiptDialect): string {
  if (error instanceof UnfitClientError || error instanceof SetupError) return error.message;
  if (hasCode(error, ...codes.login)) return "The server refused its user or password. Correct them.";
  if (hasCode(error, ...codes.noDatabase)) return "The database that its client names does not exist.";
  if (hasCode(error, ...codes.readOnly)) return "It is read-only.";
  if (hasCode(error, ...codes.denied)) {
    return "Its user lacks a privilege. With receipts, grant select, insert, update and delete on hookwell_receipts. Without them, run `hookwell migrate`.";
  }
  // The second is what a COMMIT gets in Postgres, if it comes before the end of the callback or after its failure.
  if (hasCode(error, "NOT_AWAITED", ...codes.untrue)) {
    return `Its client's transaction function must await its callback, and rethrow errors. Also check that ${MUST_USE_TX}.`;
  }
  if (hasCode(error, NO_ANSWER)) return "It does not answer, or its client has no free connection.";
  const code = codeOf(error);
  return `It cannot be reached${code ? ` (${code})` : ""}.`;
}

/**
 * Names and contents cannot tell a database from its copy or its standby. An advisory lock can: the client takes one,
 * and Hookwell's own connection must find it taken. That also proves that `query` runs inside the transaction.
 */
async function compareDatabases(sql: Database, send: SendStatement) {
  const lock = String(randomInt(2 ** 47));
  await send(`select pg_advisory_xact_lock(${lock})`);
  const [seen] = await sql<[{ free: boolean; database: string }]>`
    select pg_try_advisory_xact_lock(${lock}::bigint) as free, current_database() as database`;
  return { isSame: !seen.free, database: seen.database };
}

export async function reachesOwnDatabase(sql: Database, adapter: DatabaseAdapter, connections: Connections) {
  let isSame = !adapter.receipts;
  if (adapter.receipts && adapter.dialect === "postgres")
    await connections.briefly(async (send) => ({ isSame } = await compareDatabases(sql, send)));
  return isSame;
}

async function requireOwnDatabase(sql: Database, send: SendStatement): Promise<void> {
  const { isSame, database } = await compareDatabases(sql, send);
  if (isSame) return;
  throw new SetupError(
    `Its client does not reach Hookwell's database ("${database}"). To write to another database, pass the ` +
      `option { receipts: true } to its adapter. If it is the same database, check that ${MUST_USE_TX}.`,
  );
}

async function createTable({ dialect }: DatabaseAdapter, connections: Connections): Promise<void> {
  const { createTable, codes } = connections.dialect;
  try {
    await connections.briefly(async (send) => {
      for (const statement of createTable) await send(statement);
    });
  } catch (error) {
    if (!hasCode(error, ...codes.denied)) throw error;
    throw new UnfitClientError(
      `It has no table hookwell_receipts, and its user may not create one. Run the statements that \`hookwell receipts sql --dialect ${dialect}\` prints.`,
    );
  }
}

/** Goes through an attempt that writes a receipt and rolls back. Returns a way to send a query after its end. */
async function rehearse(sql: Database, adapter: DatabaseAdapter, connections: Connections): Promise<SendStatement> {
  const id = randomUUID().replaceAll("-", "");
  const guard = new HandlerGuard(adapter.dialect);
  let sendLate: SendStatement | undefined;
  await connections
    .briefly(async (send, session) => {
      sendLate = send;
      const settings = { token: randomUUID(), idleMs: 10_000 };
      // With a version, it also needs the privilege to update.
      const rows = [{ id, expiresAt: 0, version: 1, changedAtNs: "0" }];
      const protocol = adapter.receipts
        ? withReceiptTable(adapter, session, settings, { installation: 0, renamedAt: "0", rows })
        : inOwnDatabase(adapter, settings, []);
      if (!adapter.receipts) await requireOwnDatabase(sql, send);
      try {
        await protocol.begin(send);
      } finally {
        await protocol.abandon(send, false);
      }
      throw ROLL_BACK;
    }, guard)
    .catch((error) => {
      if (error !== ROLL_BACK && Object(error).cause !== ROLL_BACK) throw error;
    });
  guard.close();
  if (adapter.receipts) {
    // It needs the privilege to delete, which is better missed now than after a crash.
    await connections.briefly((send) => send(DELETE_NOTHING));
    if (!(await connections.holds(`${connections.dialect.count([id])} = 0`))) {
      throw new UnfitClientError(
        `A rollback did not undo a write. Check that the table is transactional, and that ${MUST_USE_TX}.`,
      );
    }
  }
  return sendLate as SendStatement;
}

/** Throws a SetupError if the client reaches another database without receipts. Any other error may be temporary. */
export async function checkClient(sql: Database, adapter: DatabaseAdapter, connections: Connections): Promise<void> {
  const sendLate = await rehearse(sql, adapter, connections).catch(async (error) => {
    if (!adapter.receipts || !hasCode(error, ...connections.dialect.codes.noTable)) throw error;
    await createTable(adapter, connections);
    return rehearse(sql, adapter, connections);
  });
  const ranLate = await (async () => sendLate("select 1"))().then(
    () => true,
    () => false,
  );
  if (!ranLate) return;
  throw new UnfitClientError(
    "Its client runs queries after their transaction has ended, so a handler that outlives its timeout could write " +
      "twice. Upgrade the client, or use one of Hookwell's own adapters.",
  );
}
