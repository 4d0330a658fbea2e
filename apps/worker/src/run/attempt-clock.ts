/** Times one attempt, and calls `onTimeout` once it has used `timeoutMs`. */
export class AttemptClock {
  readonly #timeoutMs: number;
  readonly #onTimeout: () => void;
  #timer: NodeJS.Timeout | undefined;
  #usedMs = 0;
  #runsSinceMs: number | undefined;
  #isStopped = false;

  constructor(timeoutMs: number, onTimeout: () => void) {
    this.#timeoutMs = timeoutMs;
    this.#onTimeout = onTimeout;
    this.#resume();
  }

  get usedMs(): number {
    return this.#usedMs + (this.#runsSinceMs === undefined ? 0 : Date.now() - this.#runsSinceMs);
  }

  restart(): void {
    this.pause();
    this.#usedMs = 0;
    this.#resume();
  }

  /** Returns the function that resumes it. */
  pause(): () => void {
    clearTimeout(this.#timer);
    [this.#usedMs, this.#runsSinceMs] = [this.usedMs, undefined];
    return () => this.#resume();
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  #resume(): void {
    if (this.#isStopped) return;
    this.#runsSinceMs = Date.now();
    this.#timer = setTimeout(this.#onTimeout, Math.min(Math.max(this.#timeoutMs - this.#usedMs, 0), this.#timeoutMs));
  }
}
