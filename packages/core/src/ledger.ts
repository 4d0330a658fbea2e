// A ledger is a piece of text that many processes can read. One process at a time holds it and may write it. Alerts
// keep their ledger in Postgres or in Redis, and both implement this interface.

export interface LedgerClaim {
  name: string;
  holder: string;
  /** How long the caller holds the ledger from now. 0 gives it up. */
  leaseMs: number;
  /** Whether to take the ledger if nobody holds it. Otherwise the caller only renews a hold that is its own. */
  takeOver: boolean;
  /** Stored only if the caller holds the ledger after this claim. */
  state?: string;
}

export interface LedgerView {
  isHolder: boolean;
  /** Null if nothing has been stored. */
  state: string | null;
}

/** Throws while its server cannot be used. */
export type Ledger = (claim: LedgerClaim) => Promise<LedgerView>;
