import type { NewRejection } from "@hookwell/db";

interface Amount {
  count: number;
  bytes: number;
}

/** The bytes in all buffers of one ingest. Above `shared`, only the reserves below admit a row. */
interface Memory {
  used: number;
  shared: number;
  limit: number;
}

/** About what a row takes besides its content. */
const ROW_OVERHEAD_BYTES = 512;

/** When there is no other room, a tenant may still have `share` of one write, until the total is `limit` times the caps. */
const RESERVE = { share: 1 / 20, limit: 1.25 };

const NOTHING: Amount = { count: 0, bytes: 0 };

const isBelow = (amount: Amount, caps: Amount, factor = 1) =>
  amount.count < caps.count * factor && amount.bytes < caps.bytes * factor;

const plus = (amount: Amount, more: Amount, sign: 1 | -1 = 1): Amount => ({
  count: Math.max(amount.count + sign * more.count, 0),
  bytes: Math.max(amount.bytes + sign * more.bytes, 0),
});

const sizeOf = ({ bytes }: NewRejection): Amount => ({ count: 1, bytes });

/**
 * The rejections of one source and kind that wait to be stored. It admits a burst as large as the caps of the table. Its
 * room returns by only one write for each drain, so that a lasting flood cannot keep Postgres busy.
 */
export class RejectionBuffer {
  readonly #caps: Amount;
  readonly #oneWrite: Amount;
  readonly #memory: Memory;
  readonly #waiting: { owner: string; row: NewRejection }[] = [];
  readonly #byOwner = new Map<string, Amount>();
  #admitted = NOTHING;

  constructor(caps: Amount, oneWrite: Amount, memory: Memory) {
    this.#caps = caps;
    this.#oneWrite = oneWrite;
    this.#memory = memory;
  }

  /** `owner` is a tenant, or an empty string. */
  hasRoomFor(owner: string): boolean {
    const { used, shared, limit } = this.#memory;
    if (used < shared && isBelow(this.#admitted, this.#caps)) return true;
    const isQuiet = isBelow(this.#byOwner.get(owner) ?? NOTHING, this.#oneWrite, RESERVE.share);
    return isQuiet && used < limit && isBelow(this.#admitted, this.#caps, RESERVE.limit);
  }

  add(owner: string, row: NewRejection): void {
    this.#waiting.push({ owner, row });
    this.#admitted = plus(this.#admitted, sizeOf(row));
    this.#count(owner, row, 1);
  }

  #count(owner: string, row: NewRejection, sign: 1 | -1): void {
    this.#memory.used += sign * (row.bytes + ROW_OVERHEAD_BYTES);
    const own = plus(this.#byOwner.get(owner) ?? NOTHING, sizeOf(row), sign);
    if (own.count > 0) this.#byOwner.set(owner, own);
    else this.#byOwner.delete(owner);
  }

  /** Passes the rows that wait now to `write`, a part at a time. A row stays if its write fails. */
  async drain(write: (rows: NewRejection[]) => Promise<void>): Promise<void> {
    for (let left = this.#waiting.length; left > 0; ) {
      const rows: NewRejection[] = [];
      let size = NOTHING;
      for (const { row } of this.#waiting) {
        if (!isBelow(size, this.#oneWrite)) break;
        rows.push(row);
        size = plus(size, sizeOf(row));
      }
      await write(rows);
      for (const { owner, row } of this.#waiting.splice(0, rows.length)) this.#count(owner, row, -1);
      left -= rows.length;
    }
    this.#admitted = plus(this.#admitted, this.#oneWrite, -1);
  }
}
