import { countDuplicates, type Database, type Duplicate, wasNotCommitted } from "@hookwell/db";

const ONE_WRITE = 1000;

/** Bounds the memory that is held while the counts cannot be written. */
const MAX_UNSAVED = 50_000;

/** How often each stored event has arrived again. */
export class DuplicateCounts {
  readonly #unsaved: Duplicate[] = [];

  note(copy: Duplicate): void {
    if (this.#unsaved.length < MAX_UNSAVED) this.#unsaved.push(copy);
  }

  async flush(sql: Database): Promise<void> {
    for (let left = this.#unsaved.length; left > 0; left -= ONE_WRITE) {
      const copies = this.#unsaved.splice(0, ONE_WRITE);
      await countDuplicates(sql, copies).catch((error) => {
        if (wasNotCommitted(error)) for (const copy of copies) this.note(copy);
        throw error;
      });
    }
  }
}
