// A transaction runs one statement at a time, and rolling back to a savepoint undoes everything since that savepoint,
// whichever code sent it. So concurrent work in a handler must run in sequence, and an open savepoint blocks other work
// until it ends. Otherwise one `tx.transaction` that fails would silently undo the writes of another.
import { AsyncLocalStorage } from "node:async_hooks";

/** The savepoint whose callback the calling code belongs to. */
const callersScope = new AsyncLocalStorage<Scope>();
let runningCallbacks = 0;

/** The whole transaction, or one savepoint in it. */
export class Scope {
  state: "open" | "released" | "rolled back" = "open";
  readonly #parent: Scope | undefined;
  #unfinished = 0;
  #last: Promise<unknown> | undefined;

  constructor(parent?: Scope) {
    this.#parent = parent;
  }

  /** The amount of work that is running or waits for its turn. */
  get unfinished(): number {
    return this.#unfinished;
  }

  /** Runs `work` after all that came before it. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#unfinished++ === 0 ? work() : (this.#last as Promise<unknown>).then(work);
    const finish = () => this.#unfinished--;
    this.#last = result.then(finish, finish);
    return result;
  }

  async idle(): Promise<void> {
    while (this.#unfinished > 0) await this.#last;
  }

  /** Calls the callback of this savepoint. */
  async enter<Result>(callback: () => Promise<Result>): Promise<Result> {
    runningCallbacks++;
    try {
      return await callersScope.run(this, callback);
    } finally {
      // Before Node 24, an enabled AsyncLocalStorage slows down every promise in the process.
      if (--runningCallbacks === 0) callersScope.disable();
    }
  }

  /**
   * The scope in which work takes its turn when it is sent through this scope's `tx`. Code inside a savepoint's callback
   * often uses the outer `tx`. Its work belongs to the savepoint, and would otherwise wait for it for ever.
   */
  forCaller(): Scope {
    const caller = callersScope.getStore();
    let scope = caller && this.#contains(caller) ? caller : this;
    while (scope.state !== "open" && scope.#parent) scope = scope.#parent;
    return scope;
  }

  #contains(inner: Scope | undefined): boolean {
    return inner !== undefined && (inner === this || this.#contains(inner.#parent));
  }
}
