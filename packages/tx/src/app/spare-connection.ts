// Keeps one of the client's connections free. A handler may read through the client itself while its `tx` is open, and
// if transactions held every connection, each would wait for the others until its timeout. The watchdog needs one too.
//
// Most clients do not say how large their pool is. So before more handlers run at once than ever have, an empty
// transaction proves that a connection is left. If it gets none, the pool's limit is known for a while.
import type { PoolShares } from "../pool-shares.ts";

const PROOF_MS = 1000;

/** A slow login or a busy app looks like a full pool, so a limit is tested again, less often each time that it holds. */
const FIRST_RETEST_MS = 10_000;
const LAST_RETEST_MS = 600_000;

export class SpareConnection {
  readonly #shares: PoolShares;
  readonly #openEmpty: (onOpen: () => void) => Promise<void>;
  #open = 0;
  #proven = 1;
  #proof: Promise<boolean> | undefined;
  #lastLimit = 0;
  #retestMs = FIRST_RETEST_MS;
  #retest: NodeJS.Timeout | undefined;

  constructor(shares: PoolShares, openEmpty: (onOpen: () => void) => Promise<void>) {
    this.#shares = shares;
    this.#openEmpty = openEmpty;
  }

  /** Otherwise a transaction must really be open before `enter`, because only then does a pooler give it a connection. */
  get needsNoProof(): boolean {
    return this.#shares.taken <= this.#proven;
  }

  /** Call it in a transaction that has just opened, and `leave` when that ends. If it returns false, end it at once. */
  async enter(): Promise<boolean> {
    this.#open++;
    while (this.#open > this.#proven) {
      if (this.#open > this.#shares.size) return false;
      this.#proof ??= this.#prove().finally(() => (this.#proof = undefined));
      if (!(await this.#proof)) return false;
    }
    return true;
  }

  leave(lostConnection: boolean): void {
    this.#open--;
    // Some pools replace a lost connection at once, so a proof may have counted this one and its replacement.
    if (lostConnection) this.#proven = 1;
  }

  /** Forgets a limit that was found while connections were failing. */
  reset(): void {
    clearTimeout(this.#retest);
    this.#shares.resize(Number.POSITIVE_INFINITY);
  }

  #prove(): Promise<boolean> {
    return new Promise((resolve) => {
      const giveUp = () => {
        clearTimeout(timer);
        if (!isDecided && this.#open > this.#proven) this.#limitTo(this.#open - 1);
        isDecided = true;
        resolve(false);
      };
      let isDecided = false;
      const timer = setTimeout(giveUp, PROOF_MS);
      // A server that allows no more connections is a limit too.
      this.#openEmpty(() => {
        clearTimeout(timer);
        isDecided = true;
        this.#proven = Math.max(this.#proven, this.#open);
        resolve(true);
      }).catch(giveUp);
    });
  }

  #limitTo(limit: number): void {
    this.#retestMs = limit === this.#lastLimit ? Math.min(this.#retestMs * 2, LAST_RETEST_MS) : FIRST_RETEST_MS;
    this.#lastLimit = limit;
    this.#shares.resize(limit);
    clearTimeout(this.#retest);
    this.#retest = setTimeout(() => this.reset(), this.#retestMs).unref();
  }
}
