export const SECRET = "crash-test-secret";
export const SHOP_SIGNATURE = { algorithm: "sha256", encoding: "hex", header: "x-signature" } as const;
export const API_KEY = "crash-test-api-key";
export const tenantSecret = (tenant: string) => `${SECRET}-${tenant}`;

/** Short, so that recovery is quick. With less, workers that share two busy cores miss renewals and look frozen. */
export const LEASE_MS = 3000;

/** Faults use up attempts, so the limit is high enough that no run becomes dead because of them. */
export const RETRY = { attempts: 1000, delayMs: 100, maxDelayMs: 500 };

/** What an event asks its handlers to do. */
export type Trouble = "none" | "slow-before-write" | "slow-after-write" | "fails-at-first" | "fails-for-good";

/** The same for the batch handlers, where one run's trouble also delays or rolls back the others. */
export type BatchTrouble = Exclude<Trouble, "slow-before-write">;

/** A `real` column cannot hold this, so it shows whether a write went through that type. */
export const AMOUNT = "1234567.89";

/** The data of the mail task. */
export interface Mail {
  /** Each name must be mailed once. It is the task's key, or else the `idempotencyKey` of the enqueuing run. */
  name: string;
  isKeyed: boolean;
  attempt: number;
  /** Random, because `attempt` stays the same when a batch is split. */
  attemptId: string;
  /** The time just before `enqueue` was called. All processes share one clock. */
  at: number;
  delayMs: number;
}

/** The rule of the `onStuck` handler. */
export const STUCK = { statuses: ["pending", "in_review"], afterMs: 2000 };
