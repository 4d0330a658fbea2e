// Some jobs must be done by one process at a time, and there is no leader. So a process takes a *turn*, which expires
// unless it is renewed, and one that dies holds nothing up for long. Ending a turn sets when the next may start, so the
// same row is also the job's schedule or rate limit, for any number of processes.
import { setTimeout as sleep } from "node:timers/promises";
import { eq, isNull, lte, or, type SQL } from "drizzle-orm";
import { turns } from "../schema/turns.ts";
import { allOf, fromNow, NOW, secondsSince } from "../sql/conditions.ts";
import { fragment } from "../sql/fragment.ts";
import { assignments, fields, fromExcluded, insertSelect } from "../sql/lists.ts";
import type { Queryable } from "../sql/queryable.ts";

export interface TurnName {
  name: string;
  source?: string;
}

export interface Turn extends TurnName {
  /** A random id. */
  holder: string;
  /** How long the turn lasts after it is taken or renewed. */
  leaseMs: number;
}

const isNamed = ({ name, source = "" }: TurnName) => allOf(eq(turns.name, name), eq(turns.source, source));
const isOwn = (turn: Turn) => allOf(isNamed(turn), eq(turns.holder, turn.holder));
const HOLDER = { holder: turns.holder };

export const isTurnFree = (name: TurnName) =>
  fragment<boolean>`not exists (select from ${turns} where ${isNamed(name)} and ${turns.heldUntil} > now())`;

/** Returns a row if the caller now has the turn. A caller that has it already renews it. */
export function takeTurn(sql: Queryable, turn: Turn, onlyIf?: SQL) {
  const { name, source, holder, leaseMs } = turn;
  const mayTake = allOf(or(lte(turns.heldUntil, NOW), eq(turns.holder, holder)));
  // ON CONFLICT locks the row even if it changes nothing. With the first check, a process that only looks writes nothing.
  return sql`
    ${insertSelect(turns, { name, source, holder, heldUntil: fromNow(leaseMs) })}
    where not exists (select from ${turns} where ${isNamed(turn)} and ${mayTake} is not true) and ${allOf(onlyIf)}
    on conflict (${turns.name}, ${turns.source}) do update
    set ${assignments(turns, fromExcluded(turns, "holder", "heldUntil"))} where ${mayTake}
    returning ${fields(HOLDER)}`;
}

/** Returns a row if the caller still has the turn. Only then is `state` stored. */
export const renewTurn = (sql: Queryable, turn: Turn, state?: string) =>
  sql
    .update(turns)
    .set({ heldUntil: fromNow(turn.leaseMs), state })
    .where(isOwn(turn))
    .returning(HOLDER);

/** No turn starts for `restMs`. It changes nothing if the caller has lost the turn. */
export const endTurn = (sql: Queryable, turn: Turn, restMs: number) =>
  sql
    .update(turns)
    .set({ holder: null, heldUntil: fromNow(restMs) })
    .where(isOwn(turn));

/** Lets the next turn start within `restMs`, unless one is under way. */
export const shortenRest = (sql: Queryable, name: TurnName, restMs: number, onlyIf?: SQL) =>
  sql
    .update(turns)
    .set({ heldUntil: fragment`least(${turns.heldUntil}, ${fromNow(restMs)})` })
    .where(allOf(isNamed(name), isNull(turns.holder), onlyIf));

/** For a write that only the holder may make. The lock keeps the turn from passing to another before the commit. */
export const hasTurn = (turn: Turn) =>
  fragment<boolean>`exists (select from ${turns} where ${isOwn(turn)} for no key update)`;

/** Returns no row until a turn has been taken. */
export const readTurn = (sql: Queryable, name: TurnName) =>
  sql
    .select({ state: turns.state, unheldSeconds: fragment<number>`greatest(${secondsSince(turns.heldUntil)}, 0)` })
    .from(turns)
    .where(isNamed(name));

export interface Holding {
  sql: Queryable;
  stopping: AbortSignal;
  onError(error: unknown): void;
}

/** Renews the turn while `work` runs, and does not end it. The signal is aborted if the turn is lost or the process stops. */
export async function holdTurn<Result>(
  { sql, stopping, onError }: Holding,
  turn: Turn,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const ended = new AbortController();
  const { signal } = ended;
  const end = () => ended.abort();
  stopping.addEventListener("abort", end);
  if (stopping.aborted) end();

  async function keepRenewing(): Promise<void> {
    while (await sleep(turn.leaseMs / 3, true, { signal }).catch(() => false)) {
      await renewTurn(sql, turn).then((held) => held.length === 0 && end(), onError);
    }
  }
  const renewing = keepRenewing();
  try {
    return await work(signal);
  } finally {
    end();
    stopping.removeEventListener("abort", end);
    await renewing;
  }
}
