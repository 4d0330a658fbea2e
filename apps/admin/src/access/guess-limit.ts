const WINDOW_MS = 60_000;
const PER_CLIENT = 10;
const PER_PEER = 30;
const MAX_KEYS = 10_000;

export interface Caller {
  /** The other end of the socket. */
  peer: string;
  /** The client address that a proxy reports. Anyone can forge it, so the peer has a limit too. */
  client: string;
}

/** Counts wrong tokens by the minute. */
export class GuessLimit {
  readonly #wrong = new Map<string, number>();
  #endsAtMs = 0;

  #allowances({ peer, client }: Caller): [key: string, allowed: number][] {
    // Once the table is full, all new callers share one limit.
    if (this.#wrong.size >= MAX_KEYS && !this.#wrong.has(peer)) return [["", PER_PEER]];
    return [
      [peer, PER_PEER],
      [`${peer} ${client.slice(0, 64)}`, PER_CLIENT],
    ];
  }

  /** Returns 0 if the caller may try now. */
  secondsToWait(caller: Caller, nowMs = Date.now()): number {
    if (nowMs >= this.#endsAtMs) this.#wrong.clear();
    const isSpent = this.#allowances(caller).some(([key, allowed]) => (this.#wrong.get(key) ?? 0) >= allowed);
    return isSpent ? Math.ceil((this.#endsAtMs - nowMs) / 1000) : 0;
  }

  countWrong(caller: Caller, nowMs = Date.now()): void {
    if (this.#wrong.size === 0) this.#endsAtMs = nowMs + WINDOW_MS;
    for (const [key] of this.#allowances(caller)) this.#wrong.set(key, (this.#wrong.get(key) ?? 0) + 1);
  }
}
