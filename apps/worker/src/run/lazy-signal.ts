import type { AttemptSignal } from "@hookwell/tx";

type Listener = Parameters<AttemptSignal["addEventListener"]>[1];

/**
 * Ends one attempt. A real AbortSignal is slow to create, and only a full garbage collection frees it and all that its
 * listeners hold. Hookwell's own code therefore listens to this object, and a real one is made if the handler asks.
 */
export class LazySignal implements AttemptSignal {
  aborted = false;
  reason: unknown;
  #listeners: Listener[] = [];
  #controller: AbortController | undefined;

  /** Returns the real signal. It is an arrow function so that it can be a context's getter. */
  readonly read = (): AbortSignal => {
    this.#controller ??= new AbortController();
    if (this.aborted) this.#controller.abort(this.reason);
    return this.#controller.signal;
  };

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }

  addEventListener(_type: "abort", listener: Listener): void {
    this.#listeners.push(listener);
  }

  /** Call this when the attempt has ended, so that a context's getter does not keep the whole run in memory. */
  removeListeners(): void {
    this.#listeners = [];
  }

  abort(reason: unknown = new DOMException("This operation was aborted", "AbortError")): void {
    if (this.aborted) return;
    this.aborted = true;
    this.reason = reason;
    for (const listener of this.#listeners.splice(0)) listener();
    this.#controller?.abort(reason);
  }
}

/** A wrapper around a handler may replace the signal, as it can any other field. */
function replaceSignal(this: object, value: AbortSignal): void {
  Object.defineProperty(this, "signal", { value, writable: true, enumerable: true, configurable: true });
}

/**
 * Adds the field `signal` to a handler's context. `read` is called only if the handler reads that field. V8 keeps a
 * getter, and all that it refers to, until the next full garbage collection, so `read` should refer to little.
 */
export function withLazySignal<Fields extends object>(fields: Fields, read: () => AbortSignal) {
  const field = { get: read, set: replaceSignal, enumerable: true, configurable: true };
  return Object.defineProperty(fields, "signal", field) as Fields & { signal: AbortSignal };
}
