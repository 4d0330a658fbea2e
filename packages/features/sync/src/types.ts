import type { Entity } from "@hookwell/core";

export interface SyncOptions {
  /**
   * Which of your customers the entity belongs to, where its source has `tenants`. For Stripe Connect, an id that
   * starts with `acct_` is sent as `Stripe-Account`.
   */
  tenant?: string;
  /** Needed only if several scopes have this id. */
  scope?: string;
  /**
   * How long to wait. 5,000 by default. `sync` gives the vendor a second even if this is less. While Postgres is
   * unreachable, a call may take longer before it rejects.
   */
  waitMs?: number;
  /** Makes the call reject with the signal's reason. */
  signal?: AbortSignal;
}

export interface WaitOptions extends SyncOptions {
  statuses?: readonly string[];
}

export interface CurrentEntity extends Entity {
  version: number;
  /** Hookwell's id for the event that has this state. */
  eventId: string;
  tenant?: string;
}

export interface WaitResult {
  /** Undefined if there is no such entity, or if it was erased. */
  entity: CurrentEntity | undefined;
  /**
   * Whether the wait succeeded, and the entity's `onLatest` handlers have committed this state. A handler that has no
   * run for the state, as after a backfill that did not name it, is not waited for.
   */
  handled: boolean;
}
