import type { Finished } from "@hookwell/db";

/** The part of an AbortSignal that a transaction needs. */
export interface AttemptSignal extends Pick<AbortSignal, "aborted" | "reason" | "throwIfAborted"> {
  addEventListener(type: "abort", listener: () => void): void;
}

export interface HandlerTransactionOptions {
  token: string;
  /** The longest that the attempt may take. */
  timeoutMs: number;
  /** Cancels the running query and refuses later ones. */
  signal: AttemptSignal;
  /** Called if the handler uses `tx` after its runs were marked as done. */
  onLateUse?(error: Error, wroteNothing: boolean): void;
}

/** Marks runs as done outside any transaction of the handler's. Returns false if a claim was lost. */
export type FinishUnopened = (finished: readonly Finished[]) => Promise<boolean>;

/** One attempt's transaction, on Hookwell's pool or on the app's own client. End it with `commit` or `rollBack`. */
export interface HandlerTransaction {
  /** The reason if no connection was available. That is never the handler's fault. */
  readonly unavailable: unknown;
  /** Whether the connection could not be opened or broke. No single run is to blame for such a failure. */
  readonly connectionLost: boolean;
  /** Calls the handler with its `tx`. */
  run(handler: (tx: unknown) => Promise<unknown>): Promise<unknown>;
  /** Commits the handler's writes and marks all the runs as done. Returns false if a claim was lost. */
  commit(finished: readonly Finished[], finishUnopened: FinishUnopened): Promise<boolean>;
  /** Abort the signal first, or this waits for the running query. */
  rollBack(): Promise<void>;
}
