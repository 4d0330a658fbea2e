import type { IncomingMessage } from "node:http";
import { HIGHEST_MAX_BODY_BYTES, MIB } from "@hookwell/core";

/** A body above this is large: it gets only part of the budget, and commits apart from the small ones. */
export const LARGE_BODY_BYTES = 256 * 1024;

const LARGE_BUDGET_BYTES = HIGHEST_MAX_BODY_BYTES;
const BUDGET_BYTES = LARGE_BUDGET_BYTES + 32 * MIB;

/** Headers and bookkeeping, so that empty bodies are bounded too. */
const OVERHEAD_BYTES = 4096;

/** One request's part of the budget. */
export interface Share {
  /** False where the budget has no room for a body of that size. */
  growTo(bodyBytes: number): boolean;
  release(): void;
}

/** The body bytes in flight, from their arrival until their commit. Large bodies can never take it all. */
export class BodyBudget {
  #used = 0;
  #usedByLarge = 0;

  get used(): number {
    return this.#used;
  }

  share(): Share {
    let held = 0;
    let heldAsLarge = 0;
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
        if (bytes <= held) return true;
        if (this.#used + bytes - held > BUDGET_BYTES) return false;
        if (this.#usedByLarge + large - heldAsLarge > LARGE_BUDGET_BYTES) return false;
        hold(bytes, large);
        return true;
      },
      release: () => hold(0, 0),
    };
  }
}

export type BodyProblem = "too_large" | "full" | "aborted";

export function readBody(incoming: IncomingMessage, maxBytes: number, share: Share): Promise<Buffer | BodyProblem> {
  const declared = Number(incoming.headers["content-length"] ?? 0);
  if (declared > maxBytes) return Promise.resolve("too_large");
  // A large body reserves its whole length, or many at once would each get part way and none would finish.
  if (!share.growTo(declared > LARGE_BODY_BYTES ? declared : 0)) return Promise.resolve("full");

  return new Promise((resolve) => {
    // One buffer that doubles: a list of chunks would let one-byte chunks cost a hundred bytes each.
    let body: Buffer = Buffer.alloc(0);
    let length = 0;
    const settle = (result: Buffer | BodyProblem) => {
      incoming.off("data", onData).off("end", onEnd).off("close", onClose);
      resolve(result);
    };
    function onData(chunk: Buffer) {
      const needed = length + chunk.length;
      if (needed > maxBytes) return settle("too_large");
      if (needed > body.length) {
        const size = declared > LARGE_BODY_BYTES ? declared : Math.min(Math.max(needed, length * 2), maxBytes);
        if (!share.growTo(size)) return settle("full");
        body = length === 0 && size === needed ? chunk : Buffer.concat([body.subarray(0, length), chunk], size);
      } else {
        chunk.copy(body, length);
      }
      length = needed;
    }
    const onEnd = () => settle(body.subarray(0, length));
    const onClose = () => settle("aborted");
    incoming.on("data", onData).on("end", onEnd).on("close", onClose);
  });
}
