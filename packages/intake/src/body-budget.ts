import { HIGHEST_MAX_BODY_BYTES, MIB } from "@hookwell/core";

/** A larger body may use only part of the budget, and is committed separately from the small bodies. */
export const LARGE_BODY_BYTES = 256 * 1024;

const LARGE_BUDGET_BYTES = HIGHEST_MAX_BODY_BYTES;
const BUDGET_BYTES = LARGE_BUDGET_BYTES + 32 * MIB;

/** Headers and bookkeeping, so that empty bodies are bounded too. */
const OVERHEAD_BYTES = 4096;

/** One request's part of the budget. */
export interface Share {
  /** Returns false if the budget has no room for a body of that size, or if `release` has been called. */
  growTo(bodyBytes: number): boolean;
  release(): void;
}

/** Limits the memory that bodies use from arrival until commit. Part of the limit is reserved for small bodies. */
export class BodyBudget {
  #used = 0;
  #usedByLarge = 0;

  get used(): number {
    return this.#used;
  }

  share(): Share {
    let held = 0;
    let heldAsLarge = 0;
    let isReleased = false;
    const hold = (bytes: number, large: number) => {
      this.#used += bytes - held;
      this.#usedByLarge += large - heldAsLarge;
      held = bytes;
      heldAsLarge = large;
    };
    return {
      growTo: (bodyBytes) => {
        const bytes = bodyBytes + OVERHEAD_BYTES;
        const large = bodyBytes > LARGE_BODY_BYTES ? bodyBytes : 0;
        if (isReleased) return false;
        if (bytes <= held) return true;
        if (this.#used + bytes - held > BUDGET_BYTES) return false;
        if (this.#usedByLarge + large - heldAsLarge > LARGE_BUDGET_BYTES) return false;
        hold(bytes, large);
        return true;
      },
      release() {
        isReleased = true;
        hold(0, 0);
      },
    };
  }
}
