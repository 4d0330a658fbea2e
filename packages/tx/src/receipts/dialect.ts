// Hookwell's statements for the app's own client. Clients differ in how they take parameters and return rows, so these
// statements have neither. Every value is a number or a hash of Hookwell's own, and an answer comes as an error or none.
import type { SendStatement } from "@hookwell/core";
import type { ReceiptRow } from "./receipt-rows.ts";

export interface SessionSettings {
  /** The claim's token, by which other connections can find the session. */
  token: string;
  /** The server ends the transaction after it has been idle for this long. */
  idleMs: number;
}

/** A receipt to look for. One that had expired when the run's event arrived belongs to an earlier event. */
export interface Sought {
  id: string;
  receivedAtMs: number;
  token: string;
}

export interface ReceiptDialect {
  createTable: string[];
  /** The codes of errors, by what they mean. */
  codes: Record<"conflict" | "untrue" | "readOnly" | "noTable" | "denied" | "login" | "noDatabase", string[]>;
  /** Marks the session and writes the rows. It fails with `conflict` if a row is refused. */
  begin(session: SessionSettings, installation: number, rows: readonly ReceiptRow[]): string[];
  /** Fails with `untrue` unless the condition holds. */
  assert(condition: string): string;
  /** An expression for the number of these receipts that exist. */
  count(ids: readonly string[]): string;
  /** A condition: that attempt's session is running a statement. Without a token: any session of this user has been, for a while. */
  isWorking(token: string | undefined): string;
  cancelQuery(token: string): string;
  endSessions(tokens: readonly string[], send: SendStatement): Promise<void>;
  /** Ends the transactions that have these receipts open, waits for their end, and deletes those of earlier events. */
  waitForWriters(sought: readonly Sought[], send: SendStatement): Promise<void>;
  /** A statement that deletes some expired rows, and a condition that says whether any is left. */
  prune(installation: number, beforeMs: number): { deleteSome: string; isDone: string };
}

export const PRUNE_BATCH = 5000;
