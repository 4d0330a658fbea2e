import { createHash } from "node:crypto";

/** A seeded stream of choices. Each user names its own, so that timing in one never shifts another's. */
export class Random {
  readonly #name: string;
  #drawn = 0;

  constructor(seed: number, stream: string) {
    this.#name = `${seed}/${stream}`;
  }

  /** In [0, 1). */
  next(): number {
    return (
      createHash("sha256")
        .update(`${this.#name}/${this.#drawn++}`)
        .digest()
        .readUInt32BE() /
      2 ** 32
    );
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
