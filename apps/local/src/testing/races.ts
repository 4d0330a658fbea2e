import { setTimeout } from "node:timers/promises";
import type { Transaction } from "@hookwell/core";

const POLL_MS = 2;

const BLOCKED_BY_THIS = "select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))";

/**
 * For each two events of different sources, the orders in which they arrive together: `place` is that of the first. They
 * come last, where no later event can repair their result, and also first, where no earlier event has prepared it.
 */
export function racingOrders(sources: readonly string[]): { order: number[]; place: number }[] {
  const all = [...sources.keys()];
  const pairs = all.flatMap((one) => all.flatMap((other) => (sources[one] === sources[other] ? [] : [[one, other]])));
  return pairs.flatMap((pair) => {
    const rest = all.filter((index) => !pair.includes(index));
    const last = { order: [...rest, ...pair], place: rest.length };
    return rest.length > 0 ? [last, { order: [...pair, ...rest], place: 0 }] : [last];
  });
}

/** Keeps `tx` open until the other run has ended, or waits for a lock that `tx` holds. So no timing decides a race. */
export async function holdOpen(tx: Transaction, other: Promise<unknown>): Promise<void> {
  const ended = other.then(() => true);
  while (!(await Promise.race([ended, setTimeout(POLL_MS, false)]))) {
    if ((await tx.execute(BLOCKED_BY_THIS)).length > 0) return;
  }
}
