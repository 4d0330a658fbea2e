import type { SendStatement } from "@hookwell/core";
import type { Claim, ClaimedRun } from "@hookwell/db";

/** The part of an AbortSignal that a transaction needs. */
export interface AttemptSignal extends Pick<AbortSignal, "aborted" | "reason" | "throwIfAborted"> {
  addEventListener(type: "abort", listener: () => void): void;
}

/** What is needed to look for a run's receipt. */
export interface AttemptedRun extends Claim {
  idempotencyKey: string;
  receivedAt: Date;
}

/** What the handler has enqueued. A transaction calls one of these just before its commit. */
export interface EnqueuedTasks {
  /** The argument for `stage_tasks`, if there are tasks. In Hookwell's database, the transaction sends it by itself. */
  encoded(): string | undefined;
  /** For a transaction in another database. It must come before `holdsClaim`. */
  stageOutside(): Promise<unknown> | undefined;
}

export interface HandlerTransactionOptions {
  handler: string;
  /** They share one claim token. */
  runs: readonly [ClaimedRun, ...ClaimedRun[]];
  /** The longest that the attempt may take. */
  timeoutMs: number;
  /** Cancels the running query and refuses later ones. */
  signal: AttemptSignal;
  /**
   * Asked after the receipts are written, and just before the commit. A transaction in Hookwell's database passes a way
   * to send a statement in it, because a pooler may have no other connection to give until that transaction has ended.
   */
  holdsClaim(sendInside?: SendStatement): boolean | Promise<boolean>;
  tasks?: EnqueuedTasks;
  /** Called if the handler uses `tx` after the commit. */
  onLateUse?(error: Error, wroteNothing: boolean): void;
}

/** One attempt's transaction, on Hookwell's pool or on the app's own client. End it with `commit` or `rollBack`. */
export interface HandlerTransaction {
  /** The reason if the database could not be used. That is never the handler's fault. */
  readonly unavailable: unknown;
  /** Whether the connection could not be opened or broke. No single run is to blame for such a failure. */
  readonly connectionLost: boolean;
  /** Whether a receipt could not be written, because it exists or the app has a newer state. */
  readonly isRefused: boolean;
  /** After `commit`: false if the handler never opened the transaction. */
  readonly hasReceipts: boolean;
  /** After `rollBack`: whether the transaction may have committed, or may still be open. */
  readonly isInDoubt: boolean;
  /** Calls the handler with its `tx`. */
  run(handler: (tx: unknown) => Promise<unknown>): Promise<unknown>;
  /** Commits the handler's writes together with the receipts. Returns false if a claim was lost. */
  commit(): Promise<boolean>;
  /** Abort the signal first, or this waits for the running query. Returns an error if writes remain in spite of it. */
  rollBack(): Promise<unknown>;
}
