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
