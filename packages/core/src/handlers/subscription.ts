import { hash } from "node:crypto";

/** What a handler listens to. It is kept in Postgres, so that any worker can dispatch for any handler. */
export interface Subscription {
  handler: string;
  source: string;
  /** For `onEvery`; empty for `onLatest`. */
  patterns: readonly string[];
  /** For `onLatest` and `onStuck`. */
  entityKind: string | null;
  /** For `onStuck`. */
  timer?: TimerRule | null;
}

export interface TimerRule {
  /**
   * The statuses that should not last. Stays follow the events' times and not their arrival, so a late event can move a
   * stay's start or split it. After a deploy that removes a status, its waiting timers are stranded at their time.
   */
  statuses: readonly string[];
  /** How long an entity may stay in them before the handler runs. */
  afterMs: number;
}

/** A task has no source, because any handler may enqueue it. */
export const isTaskSubscription = ({ source }: Pick<Subscription, "source">): boolean => source === "";

/** The key of every task's subscription. The view `hookwell.events` knows it too. */
export const TASK_KEY = "task";

/** Each run carries the key of the subscription that it was made for, and only a handler with that key claims it. */
export interface KeyedSubscription extends Subscription {
  key: string;
}

/** Starts the key of every `onStuck` subscription. */
export const TIMER_PREFIX = "timer-";

export type Timer = KeyedSubscription & { timer: TimerRule };

export const isTimer = <One extends KeyedSubscription>(one: One): one is One & Timer => Boolean(one.timer);

export function withKey(subscription: Subscription): KeyedSubscription {
  if (isTaskSubscription(subscription)) return { ...subscription, key: TASK_KEY };
  const { source, patterns, entityKind, timer } = subscription;
  const parts = [source, patterns.toSorted(), entityKind, ...(timer ? [timer.statuses.toSorted(), timer.afterMs] : [])];
  return { ...subscription, key: (timer ? TIMER_PREFIX : "") + hash("sha256", JSON.stringify(parts)).slice(0, 10) };
}

/** The type of an answer of the vendor's API, from a refresh, `sync` or a backfill. */
export const REFRESHED_TYPE = "hookwell.refreshed";

/** A pattern is a type, or a prefix that ends in `*`. A lone `*` means all the vendor's events, and so not an answer. */
export function matchesType(patterns: readonly string[], type: string): boolean {
  return patterns.some((pattern) => {
    if (pattern === "*") return type !== REFRESHED_TYPE;
    return pattern.endsWith("*") ? type.startsWith(pattern.slice(0, -1)) : pattern === type;
  });
}

/** The newest version of each handler, which comes first, where that is an `onLatest`. */
export const latestHandlersAmong = (subscriptions: readonly KeyedSubscription[]) =>
  subscriptions.filter(
    (one) => one.entityKind && !one.timer && one === subscriptions.find(({ handler }) => handler === one.handler),
  );
