export interface SharedCallOptions<Item> {
  /** One call takes items until their weights reach this, and always at least one. */
  maxWeight: number;
  weigh?(item: Item): number;
}

interface Waiter<Item, Result> {
  item: Item;
  resolve(result: Result | Promise<Result>): void;
  reject(error: unknown): void;
}

/**
 * Makes one call at a time, and lets the items that arrive meanwhile share the next. There is no timer: a lone item
 * goes at once, and calls grow only as far as the load does. `call` gives one result for each item, in order.
 */
export function sharedCalls<Item, Result>(
  { maxWeight, weigh = () => 1 }: SharedCallOptions<Item>,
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
    }
    busy = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (busy) return;
      busy = true;
      // After this turn of the event loop, which may bring more.
      setImmediate(drain);
    });
}
