// After a failure that concerns every call with an API key, or for one account behind it, those calls pause.
import { DAY_MS, MINUTE_MS } from "@hookwell/core";
import {
  aliasOf,
  allOf,
  fragment,
  fromNow,
  isAnyOf,
  NOW,
  pick,
  type Queryable,
  refreshChecks,
  refreshPauses,
} from "@hookwell/db";
import { desc, eq, gte } from "drizzle-orm";
import type { CallFailure } from "./ask-vendor.ts";

export const pause = aliasOf(refreshPauses, "pause");

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 5 * MINUTE_MS;

/** On whose behalf a call is made. `keyOwner` is the tenant whose own key is used, or empty. */
export interface Caller {
  source: string;
  keyOwner: string;
  account?: string | null;
}

const isOf = (table: typeof pause | typeof refreshPauses, { source, keyOwner, account }: Caller) =>
  allOf(eq(table.source, source), isAnyOf(table.keyOwner, [keyOwner, account ?? keyOwner]));

/** Starts or doubles the pause that a failure calls for. Any other result ends the caller's pauses. */
export function settlePause(sql: Queryable, caller: Caller, failure: CallFailure | undefined) {
  if (!failure || failure.affects === "entity") return sql.delete(refreshPauses).where(isOf(refreshPauses, caller));
  const keyOwner = (failure.affects === "account" && caller.account) || caller.keyOwner;
  const askedMs = Math.min(failure.retryAfterMs ?? 0, DAY_MS);
  const failures = fragment<number>`${refreshPauses}.${refreshPauses.failures}`;
  const doubledMs = fragment`least(${FIRST_PAUSE_MS}::float8 * 2 ^ least(${failures}, 40), ${LONGEST_PAUSE_MS}::float8)`;
  const noted = { failedAt: NOW, retryAfter: fromNow(askedMs), problem: failure.problem };
  const pausedUntil = fragment`greatest(${fromNow(doubledMs)}, ${noted.retryAfter})`;
  return sql
    .insert(refreshPauses)
    .values({
      ...noted,
      source: caller.source,
      keyOwner,
      failures: 1,
      pausedUntil: fromNow(Math.max(FIRST_PAUSE_MS, askedMs)),
    })
    .onConflictDoUpdate({
      target: [refreshPauses.source, refreshPauses.keyOwner],
      set: { ...noted, failures: fragment`${failures} + 1`, pausedUntil },
    });
}

/** Until when the vendor itself has asked for no calls, and how long that is from now. */
export async function readAskedWait(sql: Queryable, caller: Caller) {
  const leftMs = fragment<number>`extract(epoch from ${pause.retryAfter} - now())::float8 * 1000`;
  const [row] = await sql
    .select({ until: pause.retryAfter, leftMs })
    .from(pause)
    .where(allOf(isOf(pause, caller), fragment`${pause.retryAfter} > now()`))
    .orderBy(desc(pause.retryAfter));
  return row;
}

/** The keys, and the accounts, that keep failing while entities wait for them, worst first. */
export async function readFailingCallers(sql: Queryable, source: string, minFailures: number) {
  const c = aliasOf(refreshChecks, "c");
  const isAwaitedAs = (owner: typeof c.keyOwner | typeof c.account) =>
    fragment<boolean>`(${pause.keyOwner} in (select ${owner} from ${c} where ${c.source} = ${source})) is true`;
  const isAccount = fragment<boolean>`not ${isAwaitedAs(c.keyOwner)}`;
  const isAwaited = fragment`${isAwaitedAs(c.keyOwner)} or ${isAwaitedAs(c.account)}`;
  return sql
    .select({ isAccount, ...pick(pause, "keyOwner", "failures", "problem") })
    .from(pause)
    .where(allOf(eq(pause.source, source), gte(pause.failures, minFailures), isAwaited))
    .orderBy(desc(pause.failures), pause.keyOwner);
}
