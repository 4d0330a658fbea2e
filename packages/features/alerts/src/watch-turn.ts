// Decides whether it is this process's turn to check and send. Normally that is whoever holds the ledger, and the next
// holder continues from what it stored. But a server that is down cannot say who should report that. So the process
// that held the ledger last may go on alone from its own memory, and it finishes whatever it starts that way.
//
// With no ledger, each process that starts during an outage reports it too. If the process that reported it stops before
// the server is back, no message says that the outage has ended.
import { randomUUID } from "node:crypto";
import type { Ledger, LedgerView } from "@hookwell/queue";
import { type AlertState, emptyState, owesMessages, parseState } from "./state.ts";

const LEASE_MS = 30_000;

/** When the ledger is back, others wait for this many checks, so that its last holder gets it again. */
const CHECKS_BEFORE_TAKING_OVER = 2;
/** The holder may have died together with the server. After this long, one other process reports the outage too. */
const STANDBY_AFTER_MS = 15 * 60_000;

export interface WatchTurnOptions {
  ledger: Ledger;
  name: string;
  /** Whether the work goes on while the ledger's server cannot be used. */
  worksAlone: boolean;
}

export class WatchTurn {
  /** This process changes it only during its turn. Otherwise it is a copy of the ledger. */
  state: AlertState = emptyState();

  readonly #options: WatchTurnOptions;
  readonly #id = randomUUID();
  /** As of the last contact with the ledger. A process that never had contact must assume that no other one did. */
  #role: "holder" | "standby" | "other" | "unknown" = "unknown";
  #hasUnsavedState = false;
  #isAlone = false;
  #checksToWait = 0;
  #lastContactMs = 0;

  constructor(options: WatchTurnOptions) {
    this.#options = options;
  }

  #claim(takeOver: boolean, rest: { name?: string; leaseMs?: number; state?: string } = {}): Promise<LedgerView> {
    const { ledger, name } = this.#options;
    return ledger({ name, holder: this.#id, leaseMs: LEASE_MS, takeOver, ...rest });
  }

  async #contactLedger(): Promise<string | null> {
    const { name, worksAlone } = this.#options;
    const { isHolder, state } = await this.#claim(this.#role === "holder" || this.#checksToWait === 0);
    this.#role = isHolder ? "holder" : "other";
    if (!isHolder && worksAlone && (await this.#claim(true, { name: `${name}-standby` })).isHolder) {
      this.#role = "standby";
    }
    return state;
  }

  /** Returns whether to check and send now. */
  async begin(nowMs: number): Promise<boolean> {
    let stored: string | null;
    try {
      stored = await this.#contactLedger();
    } catch {
      // The checks report the server's failure, so it is not an error here.
      this.#checksToWait = CHECKS_BEFORE_TAKING_OVER;
      this.#isAlone = this.#options.worksAlone && this.#mayWorkAlone(nowMs);
      return this.#isAlone;
    }
    this.#lastContactMs = nowMs;
    this.#checksToWait = Math.max(this.#checksToWait - 1, 0);
    const isHolder = this.#role === "holder";
    this.#isAlone = !isHolder && this.#options.worksAlone && this.#hasUnfinishedWork;
    if (this.#isAlone) return true;
    if (!isHolder) this.#hasUnsavedState = false;
    // Where Redis has lost the state, the copy in memory stays.
    if (stored !== null && !this.#hasUnsavedState) this.state = parseState(stored);
    return isHolder;
  }

  get #hasUnfinishedWork(): boolean {
    return this.#hasUnsavedState && owesMessages(this.state);
  }

  #mayWorkAlone(nowMs: number): boolean {
    if (this.#role === "holder" || this.#role === "unknown" || this.#hasUnfinishedWork) return true;
    return this.#role === "standby" && nowMs - this.#lastContactMs >= STANDBY_AFTER_MS;
  }

  /** Stores the state and renews the hold. Returns whether it is still this process's turn. */
  async save(): Promise<boolean> {
    this.#hasUnsavedState = true;
    if (this.#isAlone) return true;
    const view = await this.#claim(false, { state: JSON.stringify(this.state) }).catch(() => undefined);
    if (!view) return this.#options.worksAlone;
    this.#hasUnsavedState = false;
    if (!view.isHolder) this.#role = "other";
    return view.isHolder;
  }

  /** Lets another process continue at once, instead of after the lease. */
  async release(): Promise<void> {
    const { name } = this.#options;
    if (this.#role === "holder") await this.#claim(false, { leaseMs: 0 });
    if (this.#role === "standby") await this.#claim(false, { name: `${name}-standby`, leaseMs: 0 });
  }
}
