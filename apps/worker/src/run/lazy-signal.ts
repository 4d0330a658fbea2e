import type { AttemptSignal } from "@hookwell/db";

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

  get real(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.aborted) this.#controller.abort(this.reason);
    return this.#controller.signal;
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }

  addEventListener(_type: "abort", listener: Listener): void {
    this.#listeners.push(listener);
  }

  abort(reason: unknown = new DOMException("This operation was aborted", "AbortError")): void {
    if (this.aborted) return;
    this.aborted = true;
    this.reason = reason;
    for (const listener of this.#listeners.splice(0)) listener();
    this.#controller?.abort(reason);
  }
}

const CREATE_SIGNAL = Symbol("creates the signal");

// All contexts share these two functions. V8 keeps accessors with its long-lived objects, so a getter of a context's own
// would hold the whole run in memory until the next full garbage collection.
const SIGNAL_FIELD: PropertyDescriptor & ThisType<{ [CREATE_SIGNAL](): AbortSignal }> = {
  enumerable: true,
  configurable: true,
  get() {
    return this[CREATE_SIGNAL]();
  },
  // A wrapper around a handler may replace it, as it can any other field.
  set(value) {
    Object.defineProperty(this, "signal", { value, writable: true, enumerable: true, configurable: true });
  },
};

/** Adds the field `signal` to a handler's context. `createSignal` is called only if the handler reads that field. */
export function withLazySignal<Fields extends object>(fields: Fields, createSignal: () => AbortSignal) {
  Object.defineProperty(fields, CREATE_SIGNAL, { value: createSignal });
  return Object.defineProperty(fields, "signal", SIGNAL_FIELD) as Fields & { signal: AbortSignal };
}
