import type { PostgresJsTransaction } from "drizzle-orm/postgres-js";
import type { HeaderMap } from "../delivery.ts";
import type { Ordering } from "../events/ordering.ts";
import type { Payload } from "../events/payload.ts";
import type { Enqueue } from "./enqueue.ts";

/** `scheduled` is a timer or a delayed task whose time has not come. */
export const RUN_STATES = ["scheduled", "pending", "running", "done", "superseded", "dead", "cancelled"] as const;
export type RunState = (typeof RUN_STATES)[number];

export type EventOrigin = "delivery" | "catch_up" | "refresh" | "backfill" | "import";

export interface WebhookEvent<EventPayload = Payload> {
  /** Hookwell's id. */
  id: string;
  source: string;
  /** The provider's id. */
  key: string;
  type: string;
  /** The parsed JSON or form, with integers too large for a number as exact strings. Undefined if it is neither. */
  payload: EventPayload;
  /** The bytes that were received. For an item of a batch, the item's own JSON. */
  body: Buffer;
  /** The request's headers, without credentials. */
  headers: HeaderMap;
  receivedAt: Date;
  ordering: Ordering | null;
  /** Which of your customers the event belongs to, where its source has `tenants`. */
  tenant?: string;
  /** How the event reached Hookwell. A handler always gets it. It is optional so that your own code can build an event. */
  origin?: EventOrigin;
}

export interface Entity {
  kind: string;
  id: string;
  status: string | null;
  /** ISO 8601 in UTC, at full precision. */
  changedAt: string;
  /**
   * Whether events that differ tie for newest. A later event clears it, and so does one that settles the tie. If the
   * winner's body was pruned, `event` is the one that lost the tie, and `status` is still the winner's.
   */
  conflict: boolean;
  /** The account, mode or recipient within which `id` is unique, where the provider has one. */
  scope?: string;
  /**
   * A safe integer that rises with every new state of the entity. In `onEvery`, a stale event has none. It is large and
   * has gaps, so store it in a `bigint`.
   */
  version?: number;
  /** The vendor's object, in one shape for a webhook and an answer of its API. Undefined if the provider has none. */
  object?: Payload;
}

export interface LatestEntity extends Entity {
  /** A safe integer that rises with every new state of the entity, also within a tie. */
  version: number;
  /** The last status that this handler committed for the entity. */
  previousStatus: string | undefined;
}

/**
 * A Drizzle transaction on Hookwell's database. It commits together with the run.
 *
 * Queries that start together run one after another. A plain `SET`, a temporary table or a session-level advisory lock
 * lasts until the run ends. In a `sql` template, a Date is sent in UTC, and a string for a JSON column is read as JSON.
 * A query that starts after the run is done is not sent, and the run shows that error. If the handler had not used `tx`
 * before, the run becomes dead. Otherwise it stays done, because a replay would repeat its other writes.
 */
export type Transaction = PostgresJsTransaction<Record<string, never>, Record<string, never>>;

export type LogMethod = ((message: string) => void) & ((fields: object, message?: string) => void);
export type HandlerLog = Record<"debug" | "info" | "warn" | "error", LogMethod>;

export interface Current {
  status: string | null;
  raw: Payload;
}

export interface RunContext<EventPayload = Payload, RunEntity = Entity | undefined, Tx = Transaction> {
  event: WebhookEvent<EventPayload>;
  entity: RunEntity;
  /** The same as `entity.previousStatus`; undefined in `onEvery`. */
  previousStatus: string | undefined;
  /** Commits together with the run. With the `database` option, it is that client's own transaction. */
  tx: Tx;
  /** The first attempt is 1. */
  attempt: number;
  /** Whether an operator asked for this run. */
  replay: boolean;
  /**
   * The same on every attempt of a run. Give it to any service outside Postgres. In `onEvery`, it is also the same if the
   * event arrives again after Hookwell's database was restored.
   */
  idempotencyKey: string;
  /** Aborted at the timeout, when an erasure or a retirement cancels the run, and when a stopping worker releases it. */
  signal: AbortSignal;
  /** Writes JSON lines that include the source, the event's id and the handler. */
  log: HandlerLog;
  /**
   * Reads the entity from the provider's API, uncached, and changes nothing in Hookwell. The source needs `api`. For a
   * response that is not 2xx, it throws an error with that `status`. That fails the attempt unless you catch it. A
   * `Retry-After` header can lengthen the next delay, but never shortens it.
   */
  fetchCurrent(): Promise<Current>;
  /** Adds a task, which exists if and only if this run commits. */
  enqueue: Enqueue;
}

/** One run of a batch. */
export type BatchRun<EventPayload = Payload, RunEntity = Entity | undefined> = Pick<
  RunContext<EventPayload, RunEntity>,
  "event" | "entity" | "attempt" | "replay" | "idempotencyKey" | "enqueue"
>;

export interface BatchContext<EventPayload = Payload, RunEntity = Entity | undefined, Tx = Transaction>
  extends Pick<RunContext<EventPayload, RunEntity, Tx>, "tx" | "signal" | "log"> {
  /** Never empty. They all commit together with `tx`. In `onLatest`, each entity appears at most once. */
  runs: BatchRun<EventPayload, RunEntity>[];
}
