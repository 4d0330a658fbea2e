// Hookwell's statements for the app's own client. Clients differ in how they take parameters and return rows, so these
// statements have neither. Every value is a number or a hash of Hookwell's own, and an answer comes as an error or none.
import type { SendStatement } from "@hookwell/core";
import type { Receipts } from "./receipt-rows.ts";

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
}

export interface ReceiptDialect {
  createTable: string[];
  /** The codes of errors, by what they mean. */
  codes: Record<"conflict" | "untrue" | "readOnly" | "noTable" | "denied" | "login" | "noDatabase", string[]>;
  /** Starts each short transaction of Hookwell's own, so that one whose connection goes silent keeps no lock for long. */
  beginBrief: string;
  /** A statement that can come between two of a handler's own. */
  doNothing: string;
  /** Goes before a statement about other sessions, if the client may have taken a role that cannot see or end them. */
  asLoginUser?: string;
  /** Marks the session and writes the rows. It fails with `conflict` if a row is refused. */
  begin(session: SessionSettings, receipts: Receipts): string[];
  /** Fails with `untrue` unless the condition holds. */
  assert(condition: string): string;
  /** An expression for the number of these receipts that exist. */
  count(ids: readonly string[]): string;
  /** A condition: that attempt's session is running a statement. Without a token: any other session of this user is. */
  isWorking(token: string | undefined): string;
  cancelQuery(token: string): string;
  /** `ids` are the receipts that the sessions may have open, where those are in the app's table. */
  endSessions(tokens: readonly string[], ids: readonly string[], send: SendStatement): Promise<void>;
  /** Waits for the transactions that have these receipts open, and deletes the receipts of earlier events. */
  waitForWriters(sought: readonly Sought[], send: SendStatement): Promise<void>;
  /** A statement that deletes some expired rows, and a condition that says whether any is left. */
  prune(installation: number, beforeMs: number): { deleteSome: string; isDone: string };
}

export const PRUNE_BATCH = 5000;

type NameOf = (column: "version" | "changed_at") => string;

/**
 * The condition on which an entity's row takes a new state. A run's row never does. After a restore of Hookwell's
 * database, a state that the vendor sends again has a higher version than the app has seen, and only its time shows that
 * it is older. A row from before the last renaming may be about another entity, and so refuses nothing.
 */
export const mayReplace = (stored: NameOf, given: NameOf, renamedAt: string) =>
  `${given("version")} > 0 and (${stored("version")} <= ${renamedAt} or ` +
  `${given("version")} >= ${stored("version")} and ${given("changed_at")} >= ${stored("changed_at")})`;
