import { randomInt } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { DatabaseAdapter, SendStatement, Transaction } from "@hookwell/core";
import { settlesWithin } from "@hookwell/service";
import { DIALECTS } from "@hookwell/tx";

const POLL_MS = 2;

const CLIENT_POLL_MS = 10;

/** The other run may wait for something that the server does not show, such as the only connection of a pool. */
export const MOST_HOLD_MS = 2000;

/** MySQL shows lock waits only to a privileged user. So a session that is busy at this many polls in a row counts as waiting. */
const BUSY_POLLS = 10;

const IS_ANOTHER_BUSY = `exists (
  select 1 from information_schema.processlist where id <> connection_id() and db = database() and command <> 'Sleep')`;

const isBlockedByHolderOf = (lock: number) => `exists (
  select from pg_locks waiting, pg_locks held
  where not waiting.granted and held.locktype = 'advisory' and held.objid = ${lock}
    and held.pid = any(pg_blocking_pids(waiting.pid)))`;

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

/**
 * Like `holdOpen`, for the open transaction of an app's own client. An adapter returns no rows, so each question is a
 * statement that fails for "no". It has a transaction of its own, because a failure could spoil the open one.
 */
export async function holdOpenOnClient(adapter: DatabaseAdapter, send: SendStatement, start: () => Promise<unknown>) {
  const isMysql = adapter.dialect === "mysql";
  const lock = randomInt(2 ** 31);
  if (!isMysql) await send(`select pg_advisory_xact_lock(${lock})`);
  const question = DIALECTS[adapter.dialect].assert(isMysql ? IS_ANOTHER_BUSY : isBlockedByHolderOf(lock));
  let isOver = false;

  async function untilBlocked(): Promise<void> {
    for (let inARow = 0; inARow < (isMysql ? BUSY_POLLS : 1); ) {
      await setTimeout(CLIENT_POLL_MS);
      if (isOver) return;
      try {
        await adapter.transact(async (_, ask) => void (await ask(question)), { timeoutMs: MOST_HOLD_MS });
        inARow++;
      } catch {
        inARow = 0;
      }
    }
  }
  await settlesWithin(MOST_HOLD_MS, Promise.race([start(), untilBlocked()]));
  isOver = true;
}
