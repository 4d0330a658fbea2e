/** A timer that keeps only the earliest of the times that it is given. It does not keep the process alive. */
export class Alarm {
  readonly #ring: () => void;
  #next: { at: number; timer: NodeJS.Timeout } | undefined;

  constructor(ring: () => void) {
    this.#ring = ring;
  }

  setIn(ms: number): void {
    const at = performance.now() + ms;
    if (this.#next && this.#next.at <= at) return;
    this.clear();
    const ring = () => {
      this.#next = undefined;
      this.#ring();
    };
    this.#next = { at, timer: setTimeout(ring, Math.min(ms, 2 ** 31 - 1)).unref() };
  }

  clear(): void {
    clearTimeout(this.#next?.timer);
    this.#next = undefined;
  }
}
