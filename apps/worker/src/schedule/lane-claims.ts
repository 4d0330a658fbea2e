// Makes the claims of one lane, and remembers how far they have read it.
import { type AnyHandler, type EntityRef, type Source, withKey } from "@hookwell/core";
import {
  type Claimed,
  type ClaimRequest,
  type ClaimRules,
  claimRuns,
  type Database,
  FRONT_OF_QUEUE,
  findBatchWaitMs,
  type Keyring,
  type RunLane,
} from "@hookwell/db";
import { MAX_BATCH_BYTES } from "../run/execute-runs.ts";
import { commitsElsewhere } from "../run/handler-databases.ts";

/**
 * While another session holds a snapshot, Postgres keeps the index entries of finished runs, and a claim from the front
 * must step over them all. So in a backlog each claim continues where the last ended. This is how often one starts from
 * the front again, to find the runs that were passed over or committed late.
 */
const RESCAN_MS = 1000;

export interface ClaimParts {
  sql: Database;
  keyring: Keyring;
  leaseMs: number;
  sources: readonly Source[];
  /** A drain does not wait for a batch to fill, because the next drain may come much later than `maxWaitMs`. */
  startsBatchesAtOnce?: boolean;
  /** Returns a list while only the runs of those entities may start. */
  entitiesFor?(handler: AnyHandler): readonly EntityRef[] | undefined;
}

type Request = Pick<ClaimRequest, "limit" | "aheadBytes" | "spareCalls">;

export class LaneClaims {
  readonly lane: RunLane;
  /** Whether the last claim left due runs behind. */
  isBacklog = false;

  readonly #handler: AnyHandler;
  readonly #batch: AnyHandler["batch"];
  readonly #parts: ClaimParts;
  readonly #rules: ClaimRules;
  #position = FRONT_OF_QUEUE;
  #rescanAt = 0;
  #lastTenant = "";

  constructor(handler: AnyHandler, background: boolean, parts: ClaimParts) {
    this.lane = { subscription: withKey(handler.subscription), background };
    this.#handler = handler;
    this.#batch = handler.batch;
    this.#parts = parts;
    this.#rules = {
      subscription: this.lane.subscription,
      maxAttempts: handler.retry.attempts,
      leaseMs: parts.leaseMs,
      rateLimit: handler.rateLimit,
      batchBytes: handler.batch && MAX_BATCH_BYTES,
      hasTenants: (handler.source ? [handler.source] : parts.sources).some(({ options }) => options.tenants),
      commitsElsewhere: commitsElsewhere(handler),
    };
  }

  /** Makes the next claim start from the front. */
  rewind(): void {
    this.#position = FRONT_OF_QUEUE;
  }

  /** A batch handler gets one batch, whatever the limit. */
  async claim(request: Request): Promise<Claimed & { mayHaveMore: boolean }> {
    if (performance.now() > this.#rescanAt) this.rewind();
    const isFromFront = this.#position === FRONT_OF_QUEUE;
    const claimed = await this.#send(request);
    this.#lastTenant = claimed.lastTenant ?? this.#lastTenant;
    if (isFromFront) this.#rescanAt = performance.now() + RESCAN_MS;
    this.#position = claimed.next ?? FRONT_OF_QUEUE;
    this.isBacklog = claimed.next !== undefined;
    // Only a claim from the front can show that nothing is left.
    return { ...claimed, mayHaveMore: this.isBacklog || !isFromFront };
  }

  async #send(request: Request): Promise<Claimed> {
    const { sql, keyring, startsBatchesAtOnce } = this.#parts;
    const place = { background: this.lane.background, after: this.#position, lastTenant: this.#lastTenant };
    const filling = this.#batch && { ...this.#batch, ...(startsBatchesAtOnce && { maxWaitMs: 0 }) };
    const waitMs = filling ? await findBatchWaitMs(sql, this.lane, filling, place.after) : 0;
    if (waitMs !== 0) return { runs: [], skipped: [], next: undefined, retryInMs: waitMs };
    const entityRefs = this.#parts.entitiesFor?.(this.#handler);
    const rules = entityRefs ? { ...this.#rules, entityRefs, hasTenants: false } : this.#rules;
    return claimRuns(sql, keyring, rules, { ...request, ...place, limit: this.#batch?.maxSize ?? request.limit });
  }
}
