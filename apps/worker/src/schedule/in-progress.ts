/**
 * A collection whose items are added and removed thousands of times a second. A Set would do the same job, but it
 * replaces its table after a few removals, and V8 links each old table to the next. That chain keeps every finished
 * item in memory until the next full garbage collection.
 */
export class InProgress<Item> {
  readonly #entries: { item: Item; index: number }[] = [];

  get size(): number {
    return this.#entries.length;
  }

  /** A copy, in no particular order. */
  get items(): Item[] {
    return this.#entries.map((entry) => entry.item);
  }

  /** Returns the function that removes the item. */
  add(item: Item): () => void {
    const entries = this.#entries;
    const entry = { item, index: entries.length };
    entries.push(entry);
    return () => {
      if (entries[entry.index] !== entry) return;
      const last = entries.pop() as typeof entry;
      if (last === entry) return;
      last.index = entry.index;
      entries[last.index] = last;
    };
  }
}
