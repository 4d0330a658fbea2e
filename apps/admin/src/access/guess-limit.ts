const WINDOW_MS = 60_000;
const PER_CLIENT = 10;
const PER_PEER = 30;
const MAX_KEYS = 10_000;

export interface Caller {
  /** The other end of the socket. */
  peer: string;
  /** Whom a proxy says it speaks for. Anyone can claim one, so the peer has a limit as well. */
  client: string;
}

/** Counts wrong tokens by the minute. */
export class GuessLimit {
  readonly #wrong = new Map<string, number>();
  #endsAtMs = 0;

  #allowances({ peer, client }: Caller): [key: string, allowed: number][] {
    // Once the table is full, all newcomers share a row.
    if (this.#wrong.size >= MAX_KEYS && !this.#wrong.has(peer)) return [["", PER_PEER]];
    return [
      [peer, PER_PEER],
      [`${peer} ${client.slice(0, 64)}`, PER_CLIENT],
    ];
  }

  /** 0 where the caller may try now. */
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
