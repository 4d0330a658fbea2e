import { LARGE_BODY_BYTES, type Share } from "./body-budget.ts";

/** Why a request has no body to verify. */
export type BodyProblem = "too_large" | "full" | "aborted";

const EMPTY = Buffer.alloc(0);

/**
 * Gathers one request's chunks, within the source's limit and the memory budget. It uses one buffer that doubles,
 * because a list of chunks would let one-byte chunks cost a hundred bytes each.
 */
export class BodyCollector {
  readonly #declaredBytes: number;
  readonly #maxBytes: number;
  readonly #share: Share;
  #buffer: Buffer = EMPTY;
  #length = 0;

  constructor(declaredBytes: number, maxBytes: number, share: Share) {
    this.#declaredBytes = declaredBytes;
    this.#maxBytes = maxBytes;
    this.#share = share;
  }

  /** Checks the declared length before any chunk is read. */
  reserve(): BodyProblem | undefined {
    if (this.#declaredBytes > this.#maxBytes) return "too_large";
    // A large body reserves its whole length now. Otherwise many could each be read in part, and none would finish.
    return this.#share.growTo(this.#reservedBytes) ? undefined : "full";
  }

  /** Returns a problem if the caller must stop reading. */
  add(chunk: Buffer): BodyProblem | undefined {
    const length = this.#length;
    const needed = length + chunk.length;
    if (needed > this.#maxBytes) return "too_large";
    if (needed <= this.#buffer.length) {
      chunk.copy(this.#buffer, length);
    } else {
      const size = Math.max(needed, this.#reservedBytes, Math.min(length * 2, this.#maxBytes));
      if (!this.#share.growTo(size)) return "full";
      this.#buffer = length === 0 && size === needed ? chunk : Buffer.concat([this.body, chunk], size);
    }
    this.#length = needed;
    return undefined;
  }

  get body(): Buffer {
    return this.#length === this.#buffer.length ? this.#buffer : this.#buffer.subarray(0, this.#length);
  }

  get #reservedBytes(): number {
    return this.#declaredBytes > LARGE_BODY_BYTES ? this.#declaredBytes : 0;
  }
}
