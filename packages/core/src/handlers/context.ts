import type { PostgresJsTransaction } from "drizzle-orm/postgres-js";
import type { HeaderMap } from "../delivery.ts";
import type { Ordering } from "../events/ordering.ts";
import type { Payload } from "../events/payload.ts";

export const RUN_STATES = ["pending", "running", "done", "superseded", "dead", "cancelled"] as const;
export type RunState = (typeof RUN_STATES)[number];

export interface WebhookEvent<EventPayload = Payload> {
  /** Hookwell's id. */
  id: string;
  source: string;
  /** The provider's id. */
  key: string;
  type: string;
  /** The parsed JSON or form, with integers too large for a number as exact strings. */
  payload: EventPayload;
  body: Buffer;
  headers: HeaderMap;
  receivedAt: Date;
  ordering: Ordering | null;
}

export interface Entity {
  kind: string;
  id: string;
  status: string | null;
  /** ISO 8601 in UTC, at full precision. */
  changedAt: string;
  /** Whether events with different statuses tie for newest. */
  conflict: boolean;
}

export interface LatestEntity extends Entity {
  /** The last status that this handler committed for the entity. */
  previousStatus: string | undefined;
}

/** A Drizzle transaction on Hookwell's database. It commits together with the run. */
export type Transaction = PostgresJsTransaction<Record<string, never>, Record<string, never>>;

type LogMethod = ((message: string) => void) & ((fields: object, message?: string) => void);
export type HandlerLog = Record<"debug" | "info" | "warn" | "error", LogMethod>;

export interface Current {
  status: string | null;
  raw: Payload;
}

export interface RunContext<EventPayload = Payload, RunEntity = Entity | undefined> {
  event: WebhookEvent<EventPayload>;
  entity: RunEntity;
  /** The same as `entity.previousStatus`; undefined in `onEvery`. */
  previousStatus: string | undefined;
  tx: Transaction;
  /** From 1. */
  attempt: number;
  /** Whether an operator asked for this run. */
  replay: boolean;
  /** The same on every attempt of a run. Give it to any service outside Postgres. */
  idempotencyKey: string;
  /** Aborted at the timeout, and when the worker hands the run back to stop. */
  signal: AbortSignal;
  log: HandlerLog;
  /** Reads the entity from the provider's API, uncached. It changes nothing in Hookwell. */
  fetchCurrent(): Promise<Current>;
}
