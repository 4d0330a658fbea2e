import { setTimeout as sleep } from "node:timers/promises";

export interface BatchCallOptions<Item> {
  /** One call takes items until their weights reach this, and always at least one. */
  maxWeight: number;
  weigh?(item: Item): number;
  /** A pause after a call with several items, so that under load the next is larger. None by default. */
  restMs?: number;
}

interface Waiter<Item, Result> {
  item: Item;
  resolve(result: Result | Promise<Result>): void;
  reject(error: unknown): void;
}

/**
 * Combines single items into batched calls. One call runs at a time, and the items that arrive meanwhile form the next
 * batch. A single item is sent at once and batches grow only under load. `call` must return one
 * result for each item, in the same order.
 */
export function batchCalls<Item, Result>(
  { maxWeight, weigh = () => 1, restMs }: BatchCallOptions<Item>,
  call: (items: Item[]) => Promise<readonly Result[]>,
): (item: Item) => Promise<Result> {
  const waiting: Waiter<Item, Result>[] = [];
  let busy = false;

  function take(): Waiter<Item, Result>[] {
    let weight = 0;
    const last = waiting.findIndex(({ item }) => {
      weight += weigh(item);
      return weight >= maxWeight;
    });
    return waiting.splice(0, last === -1 ? waiting.length : last + 1);
  }

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      const batch = take();
      try {
        const results = await call(batch.map((waiter) => waiter.item));
        for (const [index, waiter] of batch.entries()) waiter.resolve(results[index] as Result);
      } catch (error) {
        for (const waiter of batch) waiter.reject(error);
      }
      if (restMs && batch.length > 1 && waiting.length < maxWeight) await sleep(restMs);
    }
    busy = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (busy) return;
      busy = true;
      // Wait for the end of this event loop turn, in which more items may arrive.
      setImmediate(drain);
    });
}
