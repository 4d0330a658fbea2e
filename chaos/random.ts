import { type Cipher, createCipheriv, createHash } from "node:crypto";

const ZEROS = Buffer.alloc(4096);

/** A seeded random generator. Each caller names its own stream, so that one caller's timing never affects another. */
export class Random {
  // A cipher's key stream is a fast and well-mixed generator, and Node has no other that takes a seed.
  readonly #cipher: Cipher;
  #bytes: Buffer = Buffer.alloc(0);
  #offset = 0;

  constructor(seed: number, stream: string) {
    const key = createHash("sha256").update(`${seed}/${stream}`).digest();
    this.#cipher = createCipheriv("aes-256-ctr", key, Buffer.alloc(16));
  }

  /** In [0, 1). */
  next(): number {
    if (this.#offset === this.#bytes.length) [this.#bytes, this.#offset] = [this.#cipher.update(ZEROS), 0];
    this.#offset += 4;
    return this.#bytes.readUInt32BE(this.#offset - 4) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }
}
